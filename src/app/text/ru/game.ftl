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
level-elo = Эло { $elo }
engine-rating = Эло { $elo } по шкале движков в уголках, а не людей
variant-corners = Уголки
variant-corners-3x4 = Уголки 3×4
variant-corners-4x3 = Уголки 4×3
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
end-move-limit = К пределу ходов в цели у белых шашек: { $white }, у чёрных: { $black }.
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
you-win = Вы победили!
you-lose = Вы проиграли.
goal-corners = Первым переведите все свои шашки в противоположный угол.
goal-halma = Первым заполните противоположный лагерь шагами и прыжками.
goal-draughts = Побейте или заприте все шашки соперника. Бить обязательно.
goal-giveaway = Отдайте все свои шашки или останьтесь без хода. Бить обязательно.
limit-warning = До предела осталось ходов: { $moves }. Решит число шашек в цели, сейчас { $white } : { $black }.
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
rule-limit = После хода { $number } побеждает тот, у кого больше шашек в цели.
rule-mirror = Чёрные должны перестать повторять к ходу { $number }.
