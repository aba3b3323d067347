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
cause-diagonal = шашки ходят только по горизонтали и вертикали, но не по диагонали
cause-two-men = прыгают через одну шашку, а через две подряд нельзя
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
cause-stray-rule = «{ $text }» не будет прочитано как правило; запишите это тегом { $name }
cause-rule-twice = тег { $name } указан дважды с разными значениями
cause-no-search-moves = список ходов для анализа пуст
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
cause-file-in-use = в файл { $path } пишет идущий матч или анализ
cause-no-such-game = сохранённой партии № { $id } нет
cause-over = партия окончена
cause-stale = партия продолжилась в другом окне
cause-nothing-to-undo = нет хода, который можно вернуть
cause-no-answer = движок не ответил
either = { $first } или { $second }
