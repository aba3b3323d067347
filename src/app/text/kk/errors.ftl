## Errors, each under its code

colour-subject =
    { $side ->
        [White] ақтар
       *[Black] қаралар
    }
colour-owner =
    { $side ->
        [White] ақтардың
       *[Black] қаралардың
    }
cause-line = { $line }-жол: { $cause }
cause-at-move = { colour-owner } { $number }-жүрісі: { $cause }
cause-illegal-move = «{ $text }» мүмкін емес: { $cause }
cause-bad-position = «{ $text }» позициясы қате: { $cause }
cause-unsavable = ойынды қайта оқу мүмкін болмас еді: { $cause }
cause-advice = { $cause }; --variant { $name } болса, ойын ережеге сай
cause-game-over = «{ $text }» мүмкін емес: ойын аяқталды
cause-too-long = ойында ең көбі { $most } жарты жүріс болады
cause-not-here = ол мұнда мүмкін емес
cause-two-squares = жүрісте екі шаршы болуы керек, мысалы c3-d3
cause-no-man = { $square } шаршысында { colour-owner } тасы жоқ
cause-no-piece = { $square } шаршысында { colour-owner } тасы жоқ
cause-circle = ол басталған жерінде аяқталады
cause-occupied = { $square } шаршысы бос емес
cause-diagonal = тастар тек көлденең және тік жүреді, қиғаш жүрмейді
cause-two-men = бір тастан ғана секіреді, қатар тұрған екі тастан секіруге болмайды
cause-no-way = { $from } шаршысынан { $to } шаршысына қадаммен де, секіріспен де жетуге болмайды
cause-no-jump = { $from } шаршысынан { $to } шаршысына секіріс жоқ
cause-race-notation = жүріс — шаршылар тізімі, мысалы c3-d3 не b1:d1:d3
cause-notation = жүріс — шаршылар тізімі, мысалы { $example }
cause-no-square = «{ $text }» деген шаршы жоқ
cause-no-playing-square = «{ $text }» — ойын шаршысы емес
cause-ambiguous = жазба екіұшты: { $moves }
cause-must-capture = { colour-subject } жеуге міндетті: { $moves }
cause-no-capture = { colour-owner } жейтін тасы жоқ
cause-stuck = { colour-owner } жүрісі жоқ ({ $from })
cause-only = { colour-owner } мұндағы ({ $from }) жүрісі тек мынау: { $moves }
more-moves = тағы { $count } жүрістің бірі
cause-empty = ол бос
cause-men = { colour-owner } { $count } тасы бар, ал 1–{ $most } тас керек
cause-pieces = { colour-owner } { $count } тасы бар, ал ең көбі { $most } болады
cause-rows = бұл тақтада { $given } емес, { $count } қатар бар
cause-row = «{ $text }» қатарында { $count } шаршы болуы керек
cause-sign = «{ $text }» — тас емес; ақ тас P, қара тас p деп жазылады
cause-turn-missing = кімнің жүрісі екені (w не b) жазылмаған
cause-fields = тақтадан кейін кімнің жүрісі және оның нөмірі жазылады, мысалы «w 1»
cause-turn = жүріс кезегі «{ $text }» емес, w не b болады
cause-move-number = «{ $text }» — 1–{ $most } аралығындағы жүріс нөмірі емес
cause-turn-first = позиция жүріс кезегінен басталады, мысалы W:W21,22,K5:B1-12
cause-side-twice = { colour-owner } тастары екі рет жазылған
cause-square-twice = { $square } шаршысы екі рет жазылған
cause-no-list = «{ $text }» — ақ не қара тастардың тізімі емес
cause-lists = ақ және қара тастардың тізімі керек, мысалы W:W21,22,K5:B1-12
cause-count = «{ $text }» — 0–{ $most } аралығындағы сан емес
cause-range = «{ $text }» аралығы кері жазылған
cause-shared = { $square } шаршысында екі жақтың да тасы тұр
cause-empty-board = тақта бос
cause-no-mover = { colour-owner } тасы жоқ, сондықтан олар жаңа ғана жүре алмайды
cause-uncrowned = { colour-owner } { $square } шаршысындағы тасы би (K) болуы керек
cause-unknown-variant = «{ $text }» деген ойын түрі белгісіз
cause-unknown-finish = «{ $text }» мәре ережесі белгісіз; last-reply, first не filled болады
cause-game-type = ugolki GameType { $text } ойынын ойнамайды
cause-bad-rule = { $name } мәні «{ $text }» емес, 0–{ $most } аралығындағы жүріс нөмірі болады
cause-no-such-rule = { $variant } ойынында { $name } ережесі жоқ
cause-result = нәтиже { $given } деп жазылған, ал ереже бойынша { $due }
cause-tag = «{ $text }» — [White "аты"] түріндегі тег емес
cause-open-comment = { "{" } белгісімен ашылған түсініктеме жабылмаған
cause-long-comment = түсініктеме жабылмаған не { $most } байттан ұзын
cause-open-variation = ( жақшасымен ашылған нұсқа жабылмаған
cause-nested = нұсқалардың тереңдігі { $most } деңгейден асады
cause-stray = { $sign } жақшасы ештеңені жаппайды
cause-stray-rule = «{ $text }» ереже ретінде оқылмайды; оны { $name } тегі етіп жазыңыз
cause-rule-twice = { $name } тегі әртүрлі мәндермен екі рет берілген
cause-no-search-moves = талданатын жүрістер тізімі бос
cause-late-position = позицияны тек бірінші жүріске дейін беруге болады
cause-many-bytes = ойында байт саны { $most } шегінен асады
cause-many-plies = ойында жарты жүріс саны { $most } шегінен асады
cause-many-tags = ойында тег саны { $most } шегінен асады
cause-not-text = { $line }-жолда нөлдік байт бар: бұл мәтіндік файл емес не белгісі жоқ UTF-16; оны UTF-8 түрінде сақтаңыз
cause-code-page = { $cause }; файл UTF-8 емес, кодтауы { $name } деп болжанды: оны UTF-8 түрінде сақтап көріңіз
cause-no-game = онда ойын жоқ
cause-no-version = онда пішім нұсқасы жоқ
cause-many-games = онда бірнеше ойын бар
cause-cut-short = оның соңы жоқ
cause-not-progress = бұл шешілген тапсырмалардың тізімі емес
cause-newer = { $path } файлын ugolki-дің жаңарақ нұсқасы жазған ({ $format }-пішім), ол өзгеріссіз қалды
cause-no-home = деректер сақтайтын үй бумасы жоқ; UGOLKI_HOME мәнін беріңіз
cause-cannot-read = { $path } оқылмады: { $cause }
cause-cannot-write = { $path } жазылмады: { $cause }
cause-file-exists = { $path } файлы бұрыннан бар
cause-file-in-use = { $path } файлына жүріп жатқан матч не талдау жазып жатыр
cause-no-such-game = № { $id } сақталған ойын жоқ
cause-over = ойын аяқталды
cause-stale = ойын басқа терезеде жалғасып кетті
cause-nothing-to-undo = қайтаратын жүріс жоқ
cause-no-answer = қозғалтқыш жауап бермеді
either = { $first } не { $second }
