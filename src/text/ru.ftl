# Russian. This translation is model-written.

## Names

language-name = Русский
decimal-sign = ,
white = Белые
black = Чёрные
you = Вы
level-novice = Новичок
level-amateur = Любитель
level-strong = Сильный
level-master = Мастер
level-skill = Уровень { $skill }
variant-corners = Уголки
variant-corners-3x4 = Уголки 3×4
variant-corners-4x4 = Уголки 4×4
variant-corners-triangle = Уголки, треугольник
variant-corners-diagonal = Уголки, с диагоналями
variant-corners-3x4-diagonal = Уголки 3×4, с диагоналями
variant-corners-4x4-diagonal = Уголки 4×4, с диагоналями
variant-corners-triangle-diagonal = Уголки, треугольник, с диагоналями
variant-halma = Халма
variant-chinese-checkers = Китайские шашки
variant-chinese-checkers-15 = Китайские шашки, 15 шашек
variant-russian = Русские шашки
variant-international = Международные шашки
variant-brazilian = Бразильские шашки
variant-canadian = Канадские шашки
variant-pool = Пул
variant-english = Английские шашки
variant-italian = Итальянские шашки
variant-giveaway = Поддавки
variant-antidraughts = Стоклеточные поддавки
piece-white-man = Белая шашка
piece-black-man = Чёрная шашка
piece-white-king = Белая дамка
piece-black-king = Чёрная дамка

## The state of a game

to-move =
    Ход { $number }: { $side ->
        [white] ходят белые
       *[black] ходят чёрные
    }
result =
    { $winner ->
        [white] Победа белых.
        [black] Победа чёрных.
       *[none] Ничья.
    }
result-margin =
    Победа { $winner ->
        [white] белых
       *[black] чёрных
    } с отрывом в { $moves } { $moves ->
        [one] ход
        [few] хода
       *[other] ходов
    }.
end-finish =
    { $winner ->
        [none] Обе стороны финишировали на одном ходу.
       *[other] Чужой дом занят полностью.
    }
end-home-rule =
    { $winner ->
        [none] Обе стороны не вышли из дома в срок.
        [white] Чёрные не вышли из дома в срок.
       *[black] Белые не вышли из дома в срок.
    }
end-move-limit = Ходы истекли, и дошедшие шашки были подсчитаны.
end-mirror = Чёрные повторяли ходы дольше разрешённого.
end-no-move = Ходов больше нет.
end-no-men =
    У { $side ->
        [white] белых
       *[black] чёрных
    } не осталось шашек.
end-repetition = Позиция повторилась.
end-counted-draw = Слишком много ходов прошло без изменений.
end-resignation =
    { $winner ->
        [white] Чёрные сдались.
       *[black] Белые сдались.
    }
end-agreement = По согласию сторон.
end-time =
    { $winner ->
        [white] У чёрных вышло время.
       *[black] У белых вышло время.
    }
unfinished = Партия не закончена.
draw-question = Оба игрока согласны на ничью?
draw-declined = Ничья отклонена.
resign-question = Сдать партию?
resign-who = Кто сдаётся?
offer-question = Предложить ничью? Если её примут, партия закончится.
original-kept = Прежняя партия сохранена под № { $id }.
finish-last-reply = С ответным ходом
finish-last-reply-help = Если белые закончат первыми, у чёрных есть ещё один ход.
finish-first = Кто первый
finish-first-help = Кто закончит первым, сразу выигрывает.
finish-filled = Заполненный дом
finish-filled-help = Выигрывает тот, чья цель заполнена, даже если там есть шашки соперника.
rule-home =
    { $number ->
        [0] Срока выхода из дома нет.
       *[other] После хода { $number } дом должен быть пуст.
    }
rule-limit = Партия кончается после хода { $number }.
rule-mirror = Чёрные должны перестать повторять к ходу { $number }.

## The coach

verdict-best = Лучший ход
verdict-good = Хороший ход
verdict-inaccuracy = Неточность
verdict-mistake = Ошибка
verdict-blunder = Грубая ошибка
cost-moves = Потеряно ходов: примерно { $cost }.
cost-men = Потеря в шашках: примерно { $cost }.
loses-by-force = Это форсированно проигрывает.
missed-win = Был форсированный выигрыш.
better = Лучше было { $best }.
better-line = Лучше
played-line = После этого хода
remark-home-rule = Срок выхода близок: сначала выводите шашки из дома.
remark-backwards = Этот ход уводит от цели.
remark-longer-chain = Была цепочка длиннее, из { $hops } прыжков.
remark-ladder = Ход дарит сопернику лестницу: { $reply }.
remark-entrance = Шашка на { $square } загораживает вход, а дальние поля ещё пусты.
remark-straggler = Шашка на { $square } отстаёт от остальных.
remark-loses-men = После { $reply } соперник выигрывает материал.
remark-missed-shot = Можно было выиграть материал.
home-warning =
    Правило дома: в доме ещё { $men } { $men ->
        [one] шашка
        [few] шашки
       *[other] шашек
    }, а на выход — { $moves } { $moves ->
        [one] ход
        [few] хода
       *[other] ходов
    }.
mirror-warning =
    Запрет повторения: чёрные проиграют, если не перестанут повторять. Осталось ходов: { $moves }.
capture-warning = Бить обязательно.
hint-move = Попробуйте { $best }.
hint-man = Посмотрите на шашку на { $square }.

## Refusals

illegal-move = Ход «{ $text }» невозможен: { $cause }.
bad-position = Такой позиции в этой игре быть не может ({ $cause }).
no-exercises = Для { $variant } уроков и задач нет; они есть для corners и russian.
exercise-numbers = Для { $variant } номера идут от { $from } до { $to }.
no-such-exercise = Урока или задачи «{ $name }» нет.
nothing-to-resume = Незаконченных партий нет.
failed = Не получилось: { $cause }.
damaged = Повреждённый файл отложен под именем { $path } ({ $cause }).
no-games-found = В этом тексте нет партий.
faulty-games = Партий с ошибкой: { $faults } из { $games }.
not-imported = Строка { $line }: { $cause }.
legal-in = В игре «{ $variant }» эта партия возможна.
too-large = Слишком большой объём: предел — 256 МБ для файла партий и 1 МБ для остального.
offline = Сервер не отвечает. Запущен ли ugolki serve?
no-token = Этот браузер не допущен. Откройте целиком адрес, который напечатал ugolki serve.
not-found = Такой страницы нет.
not-understood = Сервер не понял этот запрос.
bad-number = Нужно целое число в пределах:
file-no-room = на диске нет места
file-forbidden = нет прав на чтение или запись
file-missing = такого файла или папки нет

## Errors, each under its code

colour-subject =
    { $side ->
        [White] белые
       *[Black] чёрные
    }
colour-owner =
    { $side ->
        [White] белых
       *[Black] чёрных
    }
cause-line = строка { $line }: { $cause }
cause-at-move = ход { $number } { colour-owner }: { $cause }
cause-illegal-move = «{ $text }» невозможен: { $cause }
cause-bad-position = неверная позиция «{ $text }»: { $cause }
cause-unsavable = партию не удалось бы снова прочесть: { $cause }
cause-advice = { $cause }; партия возможна с --variant { $name }
cause-game-over = «{ $text }» невозможен: партия окончена
cause-too-long = в партии может быть не больше { $most } полуходов
cause-not-here = здесь он невозможен
cause-two-squares = в ходе нужны два поля, например c3-d3
cause-no-man = у { colour-owner } нет шашки на { $square }
cause-no-piece = у { colour-owner } нет шашки на { $square }
cause-circle = он кончается там же, где начался
cause-occupied = поле { $square } занято
cause-no-way = с { $from } на { $to } не ведёт ни шаг, ни цепочка прыжков
cause-no-jump = с { $from } на { $to } нет прыжка
cause-race-notation = ход — это список полей, например c3-d3 или b1:d1:d3
cause-notation = ход — это список полей, например { $example }
cause-no-square = поля «{ $text }» нет
cause-no-playing-square = «{ $text }» — не игровое поле
cause-ambiguous = запись неоднозначна: это { $moves }
cause-must-capture = { colour-subject } обязаны бить: { $moves }
cause-no-capture = у { colour-owner } нет взятия
cause-stuck = у { colour-owner } нет хода с { $from }
cause-only = с { $from } { colour-subject } могут пойти только { $moves }
more-moves = один из ещё { $count }
cause-empty = она пуста
cause-men = у { colour-owner } шашек: { $count }, а нужно от 1 до { $most }
cause-pieces = у { colour-owner } шашек: { $count }, а можно не больше { $most }
cause-rows = на этой доске рядов: { $count }, а не { $given }
cause-row = в ряду «{ $text }» должно быть полей: { $count }
cause-sign = «{ $text }» — не шашка; белые пишутся как P, чёрные как p
cause-turn-missing = не указано, чей ход (w или b)
cause-fields = после доски пишут, чей ход, и его номер, например «w 1»
cause-turn = очередь хода — это w или b, а не «{ $text }»
cause-move-number = «{ $text }» — не номер хода от 1 до { $most }
cause-turn-first = позиция начинается с очереди хода, например W:W21,22,K5:B1-12
cause-side-twice = шашки { colour-owner } перечислены дважды
cause-square-twice = поле { $square } указано дважды
cause-no-list = «{ $text }» — не список белых или чёрных шашек
cause-lists = нужны списки белых и чёрных шашек, например W:W21,22,K5:B1-12
cause-count = «{ $text }» — не число от 0 до { $most }
cause-range = диапазон «{ $text }» идёт в обратную сторону
cause-shared = на { $square } стоят шашки обеих сторон
cause-empty-board = доска пуста
cause-no-mover = у { colour-owner } нет шашек, и они не могли только что пойти
cause-uncrowned = шашка { colour-owner } на { $square } должна быть дамкой (K)
cause-unknown-variant = игра «{ $text }» неизвестна
cause-unknown-finish = финиш «{ $text }» неизвестен; бывают last-reply, first и filled
cause-game-type = в игру GameType { $text } ugolki не играет
cause-bad-rule = { $name } — это номер хода от 0 до { $most }, а не «{ $text }»
cause-no-such-rule = в игре { $variant } нет правила { $name }
cause-result = указан результат { $given }, а по правилам он { $due }
cause-tag = «{ $text }» — не тег вида [White "имя"]
cause-open-comment = комментарий, открытый знаком { "{" }, не закрыт
cause-long-comment = комментарий не закрыт или длиннее { $most } байт
cause-open-variation = вариант, открытый скобкой (, не закрыт
cause-nested = вложенность вариантов больше { $most }
cause-stray = скобка { $sign } ничего не закрывает
cause-late-position = позицию можно задать только до первого хода
cause-many-bytes = в партии больше { $most } байт
cause-many-plies = в партии больше { $most } полуходов
cause-many-tags = в партии больше { $most } тегов
cause-not-text = в строке { $line } нулевой байт: это не текстовый файл или UTF-16 без метки; сохраните его в UTF-8
cause-code-page = { $cause }; файл не в UTF-8, и его кодировка угадана как { $name }: попробуйте сохранить его в UTF-8
cause-no-game = в нём нет партии
cause-no-version = в нём нет версии формата
cause-many-games = в нём больше одной партии
cause-cut-short = он оборван
cause-not-progress = это не список решённых заданий
cause-newer = файл { $path } записан более новой версией ugolki (формат { $format }) и оставлен как есть
cause-no-home = нет домашней папки для данных; задайте UGOLKI_HOME
cause-cannot-read = не удалось прочесть { $path }: { $cause }
cause-cannot-write = не удалось записать { $path }: { $cause }
cause-file-exists = файл { $path } уже есть
cause-file-in-use = в файл { $path } пишет идущий матч
cause-no-such-game = сохранённой партии № { $id } нет
cause-over = партия окончена
cause-stale = партия продолжилась в другом окне
cause-nothing-to-undo = нет хода, который можно вернуть
cause-no-answer = движок не ответил
either = { $first } или { $second }

## The terminal

play-welcome = Введите ход или «help». Партия сохраняется после каждого хода.
exercise-welcome =
    Введите ход или команду: hint (подсказка), solution (решение), moves (все ходы), restart (заново), skip
    (пропустить), quit (выйти).
help-move = Сделать ход; достаточно первого и последнего поля
help-moves = Показать возможные ходы
help-save = Записать копию партии в PDN
help-quit = Выйти; партию можно будет продолжить
saved-as = Сохранено в { $path }
resign-which = Кто сдаётся? Введите «resign white» или «resign black».
resume-with = Продолжить: ugolki play --resume { $id }
review-with = Разбор партии: ugolki review { $path }
read-as = Вариант в файле не указан; файл читается как { $variant }. Другой можно задать через --variant.
imported-as = Вариант в файле не указан; файл прочитан как { $variant }.
fits-as-well = Ему подходят также: { $variants }.
guess-question = Если это не так, нажмите «Отмена» и выберите игру.
step-as-capture = Строка { $line }: ход { $step } ничего не бьёт и прочитан как тихий; так же читаются и другие такие ходы.
serving = Откройте этот адрес в браузере. Ctrl-C останавливает сервер.
no-more = Это всё. --list покажет ваши успехи.

## The page

play = Игра
analysis = Анализ
history = Партии
lessons = Курс
puzzles = Задачи
language = Язык
theme = Тема
theme-auto = Авто
theme-light = Светлая
theme-dark = Тёмная
close = Закрыть
cancel = Отмена
done = Готово
agree = Согласны
board = Доска
reachable = сюда можно пойти
how-to-move = Нажмите на шашку, затем на подсвеченное поле, или перетащите её.
how-to-stop = Прыгайте дальше или нажмите на шашку, чтобы остановиться.
how-to-go-on = Взятие нужно продолжить.
which-route = Каким путём?
hop-by-hop = Вводить цепочку по прыжкам
new-game = Новая партия
opponent = Соперник
skill = Уровень игры
two-people = Вдвоём за одной доской
your-side = Ваш цвет
random = По жребию
clock = Часы
clock-none = Без часов
clock-blitz = Блиц
clock-rapid = Рапид
clock-classic = Классика
variant = Игра
house-rules = Особые правила
finish = Финиш
home-deadline = Срок выхода из дома
home-deadline-help = После этого хода проигрывает тот, у кого осталась шашка в доме. 0 — без срока.
move-limit = Предел ходов
move-limit-help = После этого хода считают дошедшие шашки. 0 — обычный предел этой игры.
mirror-limit = Предел повторения
mirror-limit-help =
    Чёрные проигрывают, если после этого хода всё ещё повторяют за белыми. 0 разрешает повторять.
start = Начать партию
resume = Продолжить
hint = Подсказка
undo = Вернуть ход
offer-draw = Ничья
resign = Сдаться
flip = Перевернуть доску
coach = Тренер
moves = Ходы
review = Разбор
thinking = Тренер думает…
previous-mistake = Прошлая ошибка
next-mistake = Следующая ошибка
worst-mistake = Худший ход
try-it = Проверить в анализе
author = Автор
main-line = Вернуться к партии
white-chances = Шансы белых
annotated-pdn = PDN с разбором
evaluation = Оценка
depth = глубина
to-start = В начало
back = На ход назад
forward = На ход вперёд
to-end = В конец
position = Позиция
play-from-here = Играть отсюда
edit-position = Расставить
place = Поставить
eraser = Убрать
clear-board = Очистить доску
starting-position = Начальная позиция
side-to-move = Чей ход
move-number = Номер хода
no-games = Партий пока нет. Здесь появятся все, сыгранные в браузере или в терминале.
no-matches = Подходящих партий здесь нет.
shelf-own = Мои
shelf-imported = Загруженные
shelf-removed = Удалённые
search = Игрок или турнир
any-variant = Любая игра
any-result = Любой результат
outcome = Результат
white-won = Победа белых
black-won = Победа чёрных
drawn = Ничья
not-finished = Не окончена
order = Порядок
last-added = Сначала недавно добавленные
newest = Сначала новые по дате
oldest = Сначала старые по дате
round = Тур
previous-page = Предыдущая страница
next-page = Следующая страница
remove = Удалить
remove-question = Удалить партию? Её можно вернуть из «Удалённых».
restore = Вернуть
import-games = Загрузить партии (PDN)
paste-pdn = Вставьте сюда PDN
choose-file = Выбрать файл
import = Загрузить
guess = Определить по ходам
import-help = Это нужно для партий, в тегах которых правил нет.
imported = Загружено партий: { $games }.
skipped = Пропущено, потому что уже есть: { $games }.
left-out = Не загружено из-за ошибок: { $games }.
first-faults = Показаны первые { $games }.
progress = Успехи
begin = Начать
restart = Заново
solution = Решение
next = Дальше

## Lessons and puzzles

group-rules = Правила
group-technique = Техника
group-game = Партия
group-easy = Лёгкие
group-medium = Средние
group-hard = Трудные
kind-longest-jump = Самый длинный прыжок
kind-finish-in-2 = Финиш в 2 хода
kind-finish-in-3 = Финиш в 3 хода
kind-leave-home = Выход из дома
you-play =
    Вы играете { $side ->
        [white] белыми
       *[black] чёрными
    }.
task-longest-jump = Найдите цепочку с наибольшим числом прыжков.
task-reach =
    За { $moves } { $moves ->
        [one] ход
        [few] хода
       *[other] ходов
    } займите: { $squares }.
task-finish =
    Займите чужой дом за { $moves } { $moves ->
        [one] ход.
        [few] хода при любых ответах.
       *[other] ходов при любых ответах.
    }
task-leave-home =
    Выведите все шашки из дома за { $moves } { $moves ->
        [one] ход
        [few] хода
       *[other] ходов
    }, пока не истёк срок.
wrong = Этот ход не ведёт к цели. Попробуйте другой.
right = Верно. Соперник ответил { $reply }; продолжайте.
solved = Решено!
solved-with-help = Это и есть решение. Оно было показано, поэтому задача не засчитана.

## The course

lesson-step-title = Шаг
lesson-step-text =
    Уголки — это гонка через всю доску. Самый простой ход — шаг: шашка переходит на соседнее пустое поле
    вверх, вниз, влево или вправо.
lesson-step-done = Стороны ходят по очереди, и пропускать ход нельзя.
lesson-no-diagonals-title = Без диагоналей
lesson-no-diagonals-text =
    Шашки ходят только по горизонтали и вертикали. До поля, которое касается вашего углом, два шага.
lesson-no-diagonals-done = Вправо и вверх или вверх и вправо — в любом случае два хода.
lesson-jump-own-title = Прыжок через свою шашку
lesson-jump-own-text =
    Шашка может перепрыгнуть через соседнюю, если поле сразу за ней свободно. Прыгните шашкой с c3.
lesson-jump-own-done = Прыжок проходит два поля за один ход, поэтому вместе шашки идут вдвое быстрее.
lesson-jump-opponent-title = Прыжок через чужую шашку
lesson-jump-opponent-text =
    Через чужие шашки прыгают так же, как через свои. Через две подряд прыгнуть нельзя: некуда приземлиться.
lesson-jump-opponent-done = Шашка, через которую вы прыгнули, остаётся на месте. В уголках ничего не бьют.
lesson-chain-title = Цепочки
lesson-chain-text =
    После прыжка та же шашка может прыгнуть снова и при этом повернуть. Вся цепочка — один ход. Начните с
    b1.
lesson-chain-done =
    Восемь полей за один ход. Остановиться можно после любого прыжка, но смешивать прыжки с шагом нельзя.
lesson-goal-title = Цель игры
lesson-goal-text =
    Ваша цель — дом соперника, закрашенный угол напротив. Побеждает тот, кто первым приведёт туда все девять
    шашек. Одна из ваших ещё снаружи.
lesson-goal-done = Дом занят. У чёрных есть ещё один ход, но они слишком отстали.
lesson-both-finish-title = Когда финишируют оба
lesson-both-finish-text =
    Белые только что заняли чужой дом. Они ходили первыми, поэтому чёрным положен ещё один ход.
    Воспользуйтесь им.
lesson-both-finish-done = Обе стороны финишировали за одинаковое число ходов, поэтому — ничья.
lesson-longest-jump-title = Самый длинный прыжок
lesson-longest-jump-text =
    Перед каждым ходом проследите цепочки всех шашек, начиная с задних. Самая длинная часто там, куда
    смотрят в последнюю очередь.
lesson-longest-jump-done = Одна длинная цепочка заменяет много шагов. Такими ходами и выигрывают гонку.
lesson-ladder-title = Лестница
lesson-ladder-text =
    Шашки, стоящие с промежутками, образуют лестницу: задние проходят её за один ход. Здесь не хватает
    ступеньки на d4. Поставьте её и поднимитесь с b1.
lesson-ladder-done =
    Один тихий шаг принёс восемь полей. Но помните: по вашей лестнице может пройти и соперник.
lesson-far-corner-title = Сначала дальний угол
lesson-far-corner-text =
    Когда в доме становится тесно, труднее всего попасть на дальние поля. Проведите шашку до самого h8, пока
    дорога открыта.
lesson-far-corner-done = Займите h8, g8 и h7 пораньше, и последним шашкам останутся только ближние поля.
lesson-entrance-title = Не загораживайте вход
lesson-entrance-text =
    Свободно только поле f8, а на пути стоят ваши же шашки. Обходить их слишком долго. Передвиньте одну
    вглубь и освободите место у входа.
lesson-entrance-done = Ход внутри дома не пропадает зря, если впускает следующую шашку.
lesson-plan-title = План
lesson-plan-text =
    Думайте сериями ходов, где каждый готовит следующий. В начале короткий ход открывает дорогу, а задние
    шашки прыгают по ней. Постройте ряд в сторону центра.
lesson-plan-done = Держите шашки вместе, у большой диагонали, и пусть задние выходят вперёд.
lesson-home-rule-title = Правило дома
lesson-home-rule-text =
    Отсиживаться дома нельзя: после 40-го хода проигрывает тот, у кого в своём доме осталась шашка. Идёт
    39-й ход, а у вас там ещё две. Порядок важен.
lesson-home-rule-done =
    Задняя шашка идёт первой, пока ей есть через что прыгать. И не возвращайтесь: правило действует до конца
    партии.
lesson-straggler-title = Не бросайте отстающих
lesson-straggler-text =
    Гонку решает последняя шашка, а в одиночку она может только шагать. Шашка e6 готова войти сразу, но она
    нужна как ступенька отставшей шашке b4.
lesson-straggler-done = Разбирайте лестницу только после того, как по ней прошла последняя шашка.
lesson-finish-title = Финиш
lesson-finish-text =
    В конце не гадайте, а считайте. Прежде чем ходить, решите, какая шашка на какое свободное поле пойдёт и
    в каком порядке.
lesson-finish-done =
    Равные партии выигрываются одним ходом, и именно здесь. Теперь вас ждут задачи и настоящая игра.

## Draughts: its traps and combinations

group-traps = Ловушки в русских шашках
group-combinations = Комбинации в русских шашках
kind-combination = Комбинация
task-combination =
    Отдайте шашки, чтобы взять больше, и получите перевес за { $moves } хода. Дамка стоит двух шашек.
lesson-two-for-one-title = Две за одну
lesson-two-for-one-text =
    В русских шашках бить обязательно, поэтому жертва ставит шашку соперника туда, куда нужно вам. После 1.
    gh4 dc5 2. fg3 hg5? у чёрных пустует поле h6.
lesson-two-for-one-done = Жертва привела чёрную шашку на e3, и получился мостик к g5.
lesson-broken-flank-title = Разбитый фланг
lesson-broken-flank-text =
    После 1. cd4 hg5 2. bc3 de5? чёрные ничем не угрожают, а за шашкой g5 осталось свободное поле.
lesson-broken-flank-done =
    Одна отдана, две взяты. Прежде чем идти на фланг, посмотрите на поля за своими шашками.
lesson-long-exchange-title = Долгий размен
lesson-long-exchange-text =
    После 1. ef4 dc5 2. fe3 cd4? надо бить. Сначала идут размены, а затем придётся отдать ещё одну шашку.
lesson-long-exchange-done = Досчитайте размен до конца и посмотрите ещё раз: удар может появиться только там.
lesson-overreach-title = Лишний шаг
lesson-overreach-text =
    После 1. cd4 hg5 2. dc5? белые вклинились слишком рано. Шашку можно побить двумя способами, и оба
    выигрывают.
lesson-overreach-done =
    Размен бывает первой половиной комбинации. Этот освободил поля e3 и b6 и завлёк шашку на c5.
lesson-empty-square-title = Пустое поле
lesson-empty-square-text = После 1. gh4 fe5 2. hg3? белые оставили поле h2, и туда может попасть чёрная шашка.
lesson-empty-square-done = Каждая шашка, ушедшая с задних рядов, открывает поле для удара.
lesson-king-shot-title = Удар в дамки
lesson-king-shot-text =
    После 1. cd4 ba5 2. bc3 cb6 3. gh4 dc5 4. hg3 bc7? поле b8 свободно. Отдайте столько шашек, сколько
    нужно, чтобы туда попасть.
lesson-king-shot-done = Три шашки за три, и дамка. В русских шашках дамка ходит по всей диагонали.
