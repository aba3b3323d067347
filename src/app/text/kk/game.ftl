# Kazakh. This translation is model-written.

## Names

language-name = Қазақша
decimal-sign = ,
white = Ақтар
black = Қаралар
you = Сіз
level-novice = Бастаушы
level-amateur = Әуесқой
level-strong = Мықты
level-master = Шебер
level-skill = { $skill }-деңгей
level-elo = Эло { $elo }
engine-rating = Эло { $elo }, адамдардың емес, Бұрыштардағы қозғалтқыштардың шкаласы бойынша
variant-corners = Бұрыштар
variant-corners-3x4 = Бұрыштар 3×4
variant-corners-4x3 = Бұрыштар 4×3
variant-corners-4x4 = Бұрыштар 4×4
variant-corners-triangle = Бұрыштар, үшбұрыш
variant-corners-diagonal = Бұрыштар, диагональмен
variant-corners-3x4-diagonal = Бұрыштар 3×4, диагональмен
variant-corners-4x4-diagonal = Бұрыштар 4×4, диагональмен
variant-corners-triangle-diagonal = Бұрыштар, үшбұрыш, диагональмен
variant-halma = Халма
variant-chinese-checkers = Қытай дойбысы
variant-chinese-checkers-15 = Қытай дойбысы, 15 тас
variant-russian = Орыс дойбысы
variant-international = Халықаралық дойбы
variant-brazilian = Бразилия дойбысы
variant-canadian = Канада дойбысы
variant-pool = Пул дойбысы
variant-english = Ағылшын дойбысы
variant-italian = Италия дойбысы
variant-giveaway = Беріспек
variant-antidraughts = Жүз шаршылы беріспек
piece-white-man = Ақ тас
piece-black-man = Қара тас
piece-white-king = Ақ би
piece-black-king = Қара би

## The state of a game

to-move =
    { $number }-жүріс: { $side ->
        [white] ақтар жүреді
       *[black] қаралар жүреді
    }
result =
    { $winner ->
        [white] Ақтар жеңді.
        [black] Қаралар жеңді.
       *[none] Тең ойын.
    }
result-margin =
    { $winner ->
        [white] Ақтар
       *[black] Қаралар
    } { $moves } жүріс озып жеңді.
end-finish =
    { $winner ->
        [none] Екі жақ та бір жүрісте мәреге жетті.
       *[other] Қарсы үй толды.
    }
end-home-rule =
    { $winner ->
        [none] Екі жақ та үйден уақытында шықпады.
        [white] Қаралар үйден уақытында шықпады.
       *[black] Ақтар үйден уақытында шықпады.
    }
end-move-limit = Жүріс шегінде қарсы үйде ақтардың { $white }, қаралардың { $black } тасы болды.
end-mirror = Қаралар жүрістерді рұқсат етілгеннен ұзақ қайталады.
end-no-move = Жүретін жүріс қалмады.
end-no-men =
    { $side ->
        [white] Ақтардың
       *[black] Қаралардың
    } тасы қалмады.
end-repetition = Позиция қайталанды.
end-counted-draw = Тым көп жүріс өзгеріссіз өтті.
end-resignation =
    { $winner ->
        [white] Қаралар берілді.
       *[black] Ақтар берілді.
    }
end-agreement = Екі жақтың келісімімен.
end-time =
    { $winner ->
        [white] Қаралардың уақыты бітті.
       *[black] Ақтардың уақыты бітті.
    }
you-win = Сіз жеңдіңіз!
you-lose = Сіз ұтылдыңыз.
goal-corners = Барлық тасыңызды қарсы бұрышқа бірінші болып жеткізіңіз.
goal-halma = Қадаммен және секіріспен қарсы қосты бірінші болып толтырыңыз.
goal-draughts = Қарсыластың барлық тасын жеңіз не қамаңыз. Жеу міндетті.
goal-giveaway = Барлық тасыңызды беріңіз не жүріссіз қалыңыз. Жеу міндетті.
limit-warning = Шекке дейін { $moves } жүріс қалды. Қарсы үйдегі тас саны шешеді, қазір { $white } : { $black }.
unfinished = Ойын аяқталмаған.
draw-question = Екі ойыншы да тең ойынға келісе ме?
draw-declined = Тең ойын ұсынысы қабылданбады.
resign-question = Берілесіз бе?
resign-who = Кім беріледі?
offer-question = Тең ойын ұсынасыз ба? Қабылданса, ойын аяқталады.
original-kept = Бұрынғы ойын № { $id } болып сақталды.
finish-last-reply = Жауап жүрісімен
finish-last-reply-help = Ақтар бірінші бітірсе, қараларда тағы бір жүріс бар.
finish-first = Кім бірінші
finish-first-help = Бірінші бітірген жақ бірден жеңеді.
finish-filled = Толған үй
finish-filled-help = Қарсы үй толса, онда қарсыластың тастары тұрса да, сол жақ жеңеді.
rule-home =
    { $number ->
        [0] Үйден шығу мерзімі жоқ.
       *[other] { $number }-жүрістен кейін үйде тас қалмауы керек.
    }
rule-limit = { $number }-жүрістен кейін қарсы үйде тасы көп жақ жеңеді.
rule-mirror = Қаралар { $number }-жүріске дейін қайталауды тоқтатуы керек.
