# Russian. This translation is model-written.

## Names

language-name = Русский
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

## The coach

verdict-best = Лучший ход
verdict-good = Хороший ход
verdict-inaccuracy = Неточность
verdict-mistake = Ошибка
verdict-blunder = Грубая ошибка
cost-moves = Потеряно ходов: примерно { $cost }.
cost-men = Потеря в шашках: примерно { $cost }.
better = Лучше было { $best }.
remark-home-rule = Срок выхода близок: сначала выводите шашки из дома.
remark-backwards = Этот ход уводит от цели.
remark-longer-chain = Была цепочка длиннее, из { $hops } прыжков.
remark-ladder = Ход дарит сопернику лестницу: { $reply }.
remark-entrance = Шашка на { $square } загораживает вход, а дальние поля ещё пусты.
remark-straggler = Шашка на { $square } отстаёт от остальных.
remark-loses-men = После { $reply } соперник выигрывает материал.
remark-missed-shot = Можно было выиграть материал.
remark-missed-win = Упущен форсированный выигрыш.
remark-loses = Теперь соперник выигрывает форсированно.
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
hint-move = Попробуйте { $best }.
hint-man = Посмотрите на шашку на { $square }.

## Refusals. A $cause is in English.

illegal-move = Ход «{ $text }» невозможен в этой позиции.
bad-position = Такой позиции в этой игре быть не может ({ $cause }).
game-over = Партия окончена.
no-such-game = Сохранённой партии № { $id } нет.
no-exercises = Для { $variant } уроков и задач нет; они есть для corners и russian.
exercise-numbers = Для { $variant } номера идут от { $from } до { $to }.
no-such-exercise = Урока или задачи «{ $name }» нет.
stale = Партия продолжилась в другом окне.
nothing-to-undo = Нет хода, который можно вернуть.
nothing-to-resume = Незаконченных партий нет.
failed = Не получилось: { $cause }.
damaged = Повреждённый файл отложен под именем { $path } ({ $cause }).
no-games-found = В этом тексте нет партий.
faulty-games = Партий с ошибкой: { $faults } из { $games }.
too-many-games = За один раз можно загрузить не больше { $most } партий.
not-imported = Партия пропущена. Строка { $line }: { $cause }.
too-large = Слишком большой объём: предел — 1 МБ.
no-answer = Движок не ответил.
offline = Сервер не отвечает. Запущен ли ugolki serve?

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
resume-with = Продолжить: ugolki play --resume { $id }
review-with = Разбор партии: ugolki review { $path }
read-as = Вариант в файле не указан; файл читается как { $variant }. Другой можно задать через --variant.
imported-as = Вариант в файле не указан; файл прочитан как { $variant }.
fits-as-well = Ему подходят также: { $variants }.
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
new-game = Новая партия
opponent = Соперник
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
offer-draw = Предложить ничью
resign = Сдаться
flip = Перевернуть доску
coach = Тренер
moves = Ходы
review = Разбор
thinking = Тренер думает…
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
import-games = Загрузить партии (PDN)
paste-pdn = Вставьте сюда PDN
choose-file = Выбрать файл
import = Загрузить
imported = Загружено партий: { $games }.
progress = Успехи
begin = Начать
restart = Заново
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
    Размен бывает первой половиной комбинации. Этот освободил поле d4 и завлёк шашку на c5.
lesson-empty-square-title = Пустое поле
lesson-empty-square-text = После 1. gh4 fe5 2. hg3? белые оставили поле h2, и туда может попасть чёрная шашка.
lesson-empty-square-done = Каждая шашка, ушедшая с задних рядов, открывает поле для удара.
lesson-king-shot-title = Удар в дамки
lesson-king-shot-text =
    После 1. cd4 ba5 2. bc3 cb6 3. gh4 dc5 4. hg3 bc7? поле b8 свободно. Отдайте столько шашек, сколько
    нужно, чтобы туда попасть.
lesson-king-shot-done = Три шашки за три, и дамка. В русских шашках дамка ходит по всей диагонали.
