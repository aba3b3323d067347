## The coach

verdict-best = Лучший ход
verdict-good = Хороший ход
verdict-inaccuracy = Неточность
verdict-mistake = Ошибка
verdict-blunder = Грубая ошибка
cost = Шансы на победу падают на { $cost } п. п.
loses-by-force = Это форсированно проигрывает.
missed-win = Был форсированный выигрыш.
still-won = Это мало что меняет: партия по-прежнему почти выиграна.
lost-already = Это мало что меняет: партия уже была почти проиграна.
better = Лучше было { $best }.
better-line = Лучше
played-line = После этого хода
remark-home-rule = Срок выхода близок: сначала выводите шашки из дома.
remark-backwards = Сделанный ход уводит от цели.
remark-longer-chain = Была цепочка длиннее, из { $hops } прыжков.
remark-ladder = Сделанный ход оставляет сопернику лестницу: { $reply }.
remark-entrance = Шашка на { $square } загораживает вход, а дальние поля ещё пусты.
remark-straggler = Шашка на { $square } отстаёт от остальных.
remark-missed-ladder = Это ведёт к более длинной цепочке: { $chain }.
remark-shorter-move = Тот ход продвигает к цели дальше.
remark-loses-material = После { $reply } соперник выигрывает материал.
remark-missed-shot = Можно было выиграть материал.
remark-worse-exchange = В том варианте соотношение материала выгоднее.
remark-allows-king = Сделанный ход пропускает соперника в дамки.
remark-missed-king = Можно было пройти в дамки.
remark-edge = Сделанный ход уводит шашку на борт, и она остаётся на { $square }.
remark-back-row = Сделанный ход уводит защитника со своего первого ряда.
accuracy = Точность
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
