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
variant-corners = Бұрыштар
variant-corners-3x4 = Бұрыштар 3×4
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
end-move-limit = Жүріс шегі жетіп, мәредегі тастар саналды.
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
rule-limit = Ойын { $number }-жүрістен кейін аяқталады.
rule-mirror = Қаралар { $number }-жүріске дейін қайталауды тоқтатуы керек.

## The coach

verdict-best = Үздік жүріс
verdict-good = Жақсы жүріс
verdict-inaccuracy = Дәлсіздік
verdict-mistake = Қате
verdict-blunder = Өрескел қате
cost-moves = Шамамен { $cost } жүріс жоғалды.
cost-men = Шамамен { $cost } тас жоғалды.
loses-by-force = Бұл жүріс сөзсіз ұтылады.
missed-win = Анық жеңіс бар еді.
better = { $best } жақсырақ еді.
better-line = Жақсырақ
played-line = Осы жүрістен кейін
remark-home-rule = Үйден шығу мерзімі жақын: алдымен үйдегі тастарды шығарыңыз.
remark-backwards = Бұл жүріс мәреден алыстатады.
remark-longer-chain = { $hops } секірістен тұратын ұзынырақ тізбек бар еді.
remark-ladder = Бұл жүріс қарсыласқа саты береді: { $reply }.
remark-entrance = { $square } шаршысындағы тас кіреберісті жауып тұр, ал алыс шаршылар әлі бос.
remark-straggler = { $square } шаршысындағы тас артта қалып барады.
remark-loses-men = { $reply } жүрісінен кейін қарсылас тас ұтады.
remark-missed-shot = Тас ұтуға мүмкіндік бар еді.
home-warning = Үй ережесі: үйде әлі { $men } тас бар, шығуға { $moves } жүріс қалды.
mirror-warning = Қайталауға тыйым: қаралар { $moves } жүріс ішінде тоқтатпаса, ұтылады.
capture-warning = Жеу міндетті.
hint-move = { $best } жүріп көріңіз.
hint-man = { $square } шаршысындағы тасқа қараңыз.

## Refusals

illegal-move = «{ $text }» жүрісі мүмкін емес: { $cause }.
bad-position = Бұл ойында мұндай позиция болмайды ({ $cause }).
no-exercises = { $variant } үшін сабақтар мен есептер жоқ; олар corners және russian үшін бар.
exercise-numbers = { $variant } үшін нөмірлер: { $from }–{ $to }.
no-such-exercise = «{ $name }» деген сабақ немесе есеп жоқ.
nothing-to-resume = Аяқталмаған ойын жоқ.
failed = Орындалмады: { $cause }.
damaged = Бүлінген файл { $path } атымен бөлек сақталды ({ $cause }).
no-games-found = Бұл мәтіннен ойын табылмады.
faulty-games = Қатесі бар ойындар: { $faults } / { $games }.
not-imported = { $line }-жол: { $cause }.
legal-in = «{ $variant }» түрінде бұл ойын ережеге сай болар еді.
too-large = Көлемі тым үлкен: ойындар файлының шегі — 256 МБ, басқасынікі — 1 МБ.
offline = Сервер жауап бермейді. ugolki serve іске қосулы ма?
no-token = Бұл браузерге рұқсат жоқ. ugolki serve басып шығарған мекенжайды толық ашыңыз.
not-found = Мұндай бет жоқ.
not-understood = Сервер бұл сұрауды түсінбеді.
bad-number = Мына аралықтағы бүтін сан керек:
file-no-room = дискіде орын жоқ
file-forbidden = оқуға не жазуға рұқсат жоқ
file-missing = мұндай файл не бума жоқ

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
cause-file-in-use = { $path } файлына жүріп жатқан матч жазып жатыр
cause-no-such-game = № { $id } сақталған ойын жоқ
cause-over = ойын аяқталды
cause-stale = ойын басқа терезеде жалғасып кетті
cause-nothing-to-undo = қайтаратын жүріс жоқ
cause-no-answer = қозғалтқыш жауап бермеді
either = { $first } не { $second }

## The terminal

play-welcome = Жүрісті немесе «help» деп теріңіз. Ойын әр жүрістен кейін сақталады.
exercise-welcome =
    Жүрісті немесе пәрменді теріңіз: hint (кеңес), solution (шешім), moves (барлық жүріс), restart
    (басынан), skip (өткізу), quit (шығу).
help-move = Жүріс жасау; бастапқы және соңғы шаршы жеткілікті
help-moves = Мүмкін жүрістерді көрсету
help-save = Ойынның көшірмесін PDN түрінде жазу
help-quit = Шығу; ойынды кейін жалғастыруға болады
saved-as = Сақталды: { $path }
resign-which = Кім беріледі? «resign white» не «resign black» деп теріңіз.
resume-with = Жалғастыру үшін: ugolki play --resume { $id }
review-with = Ойынды талдау үшін: ugolki review { $path }
read-as = Файлда ойын түрі көрсетілмеген; ол { $variant } ретінде оқылады. Басқасын --variant арқылы таңдаңыз.
imported-as = Файлда ойын түрі көрсетілмеген; ол { $variant } ретінде оқылды.
fits-as-well = Оған мыналар да сай келеді: { $variants }.
guess-question = Бұл дұрыс болмаса, бас тартып, ойын түрін таңдаңыз.
step-as-capture = { $line }-жол: { $step } жүрісі ештеңе жемейді, сондықтан жай жүріс ретінде оқылды; осындай басқа жүрістер де солай оқылады.
serving = Осы мекенжайды браузерде ашыңыз. Ctrl-C серверді тоқтатады.
no-more = Барлығы осы. --list жетістіктеріңізді көрсетеді.

## The page

play = Ойын
analysis = Талдау
history = Тарих
lessons = Курс
puzzles = Есептер
language = Тіл
theme = Көрініс
theme-auto = Авто
theme-light = Жарық
theme-dark = Қараңғы
close = Жабу
cancel = Бас тарту
done = Дайын
agree = Келісеміз
board = Тақта
reachable = осында жүруге болады
how-to-move = Тасты, содан соң белгіленген шаршыны басыңыз немесе тасты сүйреп апарыңыз.
how-to-stop = Әрі қарай секіріңіз не тоқтау үшін тасты басыңыз.
how-to-go-on = Жеуді жалғастыру керек.
which-route = Қай жолмен?
hop-by-hop = Тізбекті секіріс сайын енгізу
new-game = Жаңа ойын
opponent = Қарсылас
skill = Ойын деңгейі
two-people = Бір тақтада екі адам
your-side = Сіздің түсіңіз
random = Жеребемен
clock = Сағат
clock-none = Сағатсыз
clock-blitz = Блиц
clock-rapid = Рапид
clock-classic = Классика
variant = Ойын түрі
house-rules = Қосымша ережелер
finish = Мәре ережесі
home-deadline = Үйден шығу мерзімі
home-deadline-help = Осы жүрістен кейін үйінде тасы қалған жақ ұтылады. 0 — мерзімсіз.
move-limit = Жүріс шегі
move-limit-help = Осы жүрістен кейін мәреге жеткен тастар саналады. 0 — ойынның әдеттегі шегі.
mirror-limit = Қайталау шегі
mirror-limit-help = Осы жүрістен кейін де ақтарды қайталаса, қаралар ұтылады. 0 — қайталауға болады.
start = Ойынды бастау
resume = Жалғастыру
hint = Кеңес
undo = Қайтару
offer-draw = Тең ойын ұсыну
resign = Берілу
flip = Тақтаны бұру
coach = Жаттықтырушы
moves = Жүрістер
review = Шолу
thinking = Жаттықтырушы ойланып жатыр…
previous-mistake = Алдыңғы қате
next-mistake = Келесі қате
worst-mistake = Ең үлкен қате
try-it = Талдауда көру
author = Автор
main-line = Ойынға оралу
white-chances = Ақтардың жеңу мүмкіндігі
annotated-pdn = Түсіндірмелі PDN
evaluation = Баға
depth = тереңдік
to-start = Басына
back = Бір жүріс артқа
forward = Бір жүріс алға
to-end = Соңына
position = Позиция
play-from-here = Осы жерден ойнау
edit-position = Тастарды қою
place = Қою
eraser = Өшіру
clear-board = Тақтаны тазалау
starting-position = Бастапқы позиция
side-to-move = Кімнің жүрісі
move-number = Жүріс нөмірі
no-games = Әзірге ойын жоқ. Браузерде не терминалда ойналған ойындар осында сақталады.
no-matches = Мұнда сай келетін ойын жоқ.
shelf-own = Менікі
shelf-imported = Жүктелген
shelf-removed = Жойылған
search = Ойыншы не жарыс
any-variant = Кез келген ойын
any-result = Кез келген нәтиже
outcome = Нәтиже
white-won = Ақтар жеңді
black-won = Қаралар жеңді
drawn = Тең ойын
not-finished = Аяқталмаған
order = Реті
last-added = Алдымен соңғы қосылғандар
newest = Алдымен күні жаңалары
oldest = Алдымен күні ескілері
round = Тур
previous-page = Алдыңғы бет
next-page = Келесі бет
remove = Жою
remove-question = Ойынды жоясыз ба? Оны «Жойылған» бөлімінен қайтаруға болады.
restore = Қайтару
import-games = Ойындарды жүктеу (PDN)
paste-pdn = PDN мәтінін осында қойыңыз
choose-file = Файл таңдау
import = Жүктеу
guess = Жүрістерден анықтау
import-help = Бұлар тегтерінде ережесі жазылмаған ойындарға қолданылады.
imported = Жүктелген ойындар: { $games }.
skipped = Бұрыннан бар болғандықтан өткізілді: { $games }.
left-out = Қате себебінен жүктелмеді: { $games }.
first-faults = Алғашқы { $games } қате көрсетілді.
progress = Жетістіктер
begin = Бастау
restart = Басынан
solution = Шешім
next = Келесі

## Lessons and puzzles

group-rules = Ережелер
group-technique = Техника
group-game = Ойын
group-easy = Жеңіл
group-medium = Орташа
group-hard = Қиын
kind-longest-jump = Ең ұзын секіріс
kind-finish-in-2 = 2 жүрісте мәре
kind-finish-in-3 = 3 жүрісте мәре
kind-leave-home = Үйден шығу
you-play =
    Сіз { $side ->
        [white] ақтармен
       *[black] қаралармен
    } ойнайсыз.
task-longest-jump = Секірісі ең көп тізбекті табыңыз.
task-reach = { $moves } жүрісте мына шаршыларға тұрыңыз: { $squares }.
task-finish = Қарсы үйді { $moves } жүрісте толтырыңыз.
task-leave-home = Мерзім бітпей тұрып, барлық тасты үйден { $moves } жүрісте шығарыңыз.
wrong = Бұл жүріс мақсатқа жеткізбейді. Басқасын көріңіз.
right = Дұрыс. Қарсыластың жауабы: { $reply }. Жалғастырыңыз.
solved = Шешілді!
solved-with-help = Шешімі осы. Ол көрсетілгендіктен, есеп шешілген болып саналмайды.

## The course

lesson-step-title = Қадам
lesson-step-text =
    Бұрыштар — тақтаның бір шетінен екінші шетіне жарыс. Ең қарапайым жүріс — қадам: тас жоғары, төмен,
    солға не оңға көрші бос шаршыға өтеді.
lesson-step-done = Екі жақ кезекпен жүреді, жүрісті өткізіп жіберуге болмайды.
lesson-no-diagonals-title = Диагональ жоқ
lesson-no-diagonals-text =
    Тастар тек көлденең және тік жүреді. Бұрышымен түйісетін шаршыға дейін екі қадам бар.
lesson-no-diagonals-done = Оңға, сосын жоғары немесе жоғары, сосын оңға — бәрібір екі жүріс.
lesson-jump-own-title = Өз тасыңнан секіру
lesson-jump-own-text =
    Көрші тастың дәл артындағы шаршы бос болса, оның үстінен секіруге болады. c3 шаршысындағы таспен
    секіріңіз.
lesson-jump-own-done = Секіріс бір жүрісте екі шаршы өтеді, сондықтан бірге жүрген тастар екі есе жылдам.
lesson-jump-opponent-title = Қарсылас тасынан секіру
lesson-jump-opponent-text =
    Қарсыластың тасынан да өз тасыңыздан секіргендей секіресіз. Қатар тұрған екі тастан секіруге болмайды:
    қонатын жер жоқ.
lesson-jump-opponent-done = Үстінен секірген тас орнында қалады. Бұл ойында тас жеу жоқ.
lesson-chain-title = Тізбектер
lesson-chain-text =
    Секіргеннен кейін сол тас тағы секіре алады, бағытын да өзгерте алады. Бүкіл тізбек — бір жүріс. b1
    шаршысынан бастаңыз.
lesson-chain-done =
    Бір жүрісте сегіз шаршы. Кез келген секірістен кейін тоқтауға болады, бірақ секіріс пен қадамды
    араластыруға болмайды.
lesson-goal-title = Ойынның мақсаты
lesson-goal-text =
    Сіздің мәреңіз — қарсыластың үйі, қарсы беттегі боялған бұрыш. Тоғыз тасын сонда бірінші жеткізген
    жеңеді. Бір тасыңыз әлі сыртта.
lesson-goal-done = Үй толды. Қаралардың соңғы бір жүрісі бар, бірақ олар тым артта қалды.
lesson-both-finish-title = Екеуі де жеткенде
lesson-both-finish-text =
    Ақтар қарсы үйді жаңа ғана толтырды. Олар бірінші бастағандықтан, қараларға тағы бір жүріс беріледі.
    Соны пайдаланыңыз.
lesson-both-finish-done = Екі жақ та мәреге бірдей жүріс санымен жетті, сондықтан ойын тең аяқталды.
lesson-longest-jump-title = Ең ұзын секіріс
lesson-longest-jump-text =
    Әр жүрістің алдында артқы тастардан бастап, бәрінің тізбегін қарап шығыңыз. Ең ұзыны көбіне күтпеген
    жерде болады.
lesson-longest-jump-done = Бір ұзын тізбек көп қадамның орнын басады. Жарыс осындай жүрістермен ұтылады.
lesson-ladder-title = Саты
lesson-ladder-text =
    Арасы ашық тұрған тастар саты құрайды: артқы тастар одан бір жүрісте өтеді. Мұнда d4 шаршысында
    баспалдақ жетіспейді. Оны қойып, b1 шаршысынан көтеріліңіз.
lesson-ladder-done = Бір жай қадам сегіз шаршы ұтты. Абай болыңыз: сатыңызбен қарсылас та өте алады.
lesson-far-corner-title = Алдымен алыс бұрыш
lesson-far-corner-text =
    Үй тола бастағанда, түкпірдегі шаршыларға жету ең қиын. Жол ашық кезде бір тасты h8 шаршысына дейін
    апарыңыз.
lesson-far-corner-done = h8, g8 және h7 шаршыларын ерте алсаңыз, соңғы тастарға тек жақын шаршылар қалады.
lesson-entrance-title = Кіреберісті ашық ұстаңыз
lesson-entrance-text =
    Тек f8 шаршысы бос, ал жолда өз тастарыңыз тұр. Оларды айналып өту тым ұзақ. Біреуін ішке жылжытып,
    кіреберістен орын босатыңыз.
lesson-entrance-done = Келесі тасқа жол ашса, үй ішіндегі жүріс босқа кетпейді.
lesson-plan-title = Жоспар
lesson-plan-text =
    Әрқайсысы келесісін дайындайтын бірнеше жүрісті бірге ойлаңыз. Басында қысқа жүріс жол ашады, ал артқы
    тастар сол жолмен секіреді. Ортаға қарай қатар құрыңыз.
lesson-plan-done = Тастарды үлкен диагональ бойында бірге ұстаңыз, артқылары алға шығып отырсын.
lesson-home-rule-title = Үй ережесі
lesson-home-rule-text =
    Үйде отырып алуға болмайды: 40-жүрістен кейін өз үйінде тасы қалған жақ ұтылады. Қазір 39-жүріс, ал үйде
    әлі екі тасыңыз бар. Реті маңызды.
lesson-home-rule-done =
    Секіретін тас бар кезде артқы тас бірінші жүреді. Қайтып оралмаңыз: ереже ойын соңына дейін сақталады.
lesson-straggler-title = Ешкімді артта қалдырмаңыз
lesson-straggler-text =
    Жарысты соңғы тас шешеді, ал жалғыз қалса, ол тек қадамдай алады. e6 тасы бірден кіре алады, бірақ ол
    артта қалған b4 тасына баспалдақ ретінде керек.
lesson-straggler-done = Сатыны соңғы тас өткеннен кейін ғана бұзыңыз.
lesson-finish-title = Мәре
lesson-finish-text =
    Соңында болжамаңыз, санаңыз. Жүрмес бұрын қай тастың қай бос шаршыға, қандай ретпен баратынын шешіп
    алыңыз.
lesson-finish-done =
    Тең ойындар дәл осы жерде бір жүріспен шешіледі. Енді есептерге де, нағыз ойынға да дайынсыз.

## Draughts: its traps and combinations

group-traps = Орыс дойбысының тұзақтары
group-combinations = Орыс дойбысының комбинациялары
kind-combination = Комбинация
task-combination = Көбірек алу үшін тас беріп, { $moves } жүрісте алға шығыңыз. Би екі тасқа тең.
lesson-two-for-one-title = Бір тасқа екі тас
lesson-two-for-one-text =
    Орыс дойбысында жеу міндетті, сондықтан берген тасыңыз қарсыластың тасын сізге керек жерге әкеледі. 1.
    gh4 dc5 2. fg3 hg5? жүрістерінен кейін қараның h6 шаршысы бос қалды.
lesson-two-for-one-done = Берілген тас қара тасты e3-ке әкеліп, g5-ке көпір салды.
lesson-broken-flank-title = Бұзылған қанат
lesson-broken-flank-text =
    1. cd4 hg5 2. bc3 de5? жүрістерінен кейін қара қауіп төндірмейді, ал g5 тасының артында бос шаршы бар.
lesson-broken-flank-done =
    Бір тас беріліп, екеуі алынды. Қанатқа жүрмес бұрын тастарыңыздың артындағы шаршыларға қараңыз.
lesson-long-exchange-title = Ұзақ айырбас
lesson-long-exchange-text =
    1. ef4 dc5 2. fe3 cd4? жүрістерінен кейін жеу керек. Алдымен айырбас болады, содан соң тағы бір тас беру
    қажет.
lesson-long-exchange-done = Айырбасты соңына дейін санап, тағы бір қараңыз: соққы тек сол жерде шығуы мүмкін.
lesson-overreach-title = Артық қадам
lesson-overreach-text =
    1. cd4 hg5 2. dc5? жүрістерінен кейін ақ тым ерте ілгерілеп кетті. Тасты екі жолмен жеуге болады, екеуі
    де ұтады.
lesson-overreach-done =
    Айырбас комбинацияның бірінші жартысы болуы мүмкін. Бұл жолы ол e3 пен b6-ны босатып, тасты c5-ке тартты.
lesson-empty-square-title = Бос шаршы
lesson-empty-square-text =
    1. gh4 fe5 2. hg3? жүрістерінен кейін ақ h2 шаршысын бос қалдырды, ал оған қара тас түсе алады.
lesson-empty-square-done = Артқы қатардан кеткен әр тас соққыға шаршы ашады.
lesson-king-shot-title = Биге шығар соққы
lesson-king-shot-text =
    1. cd4 ba5 2. bc3 cb6 3. gh4 dc5 4. hg3 bc7? жүрістерінен кейін b8 шаршысы бос. Оған жету үшін қанша тас
    керек болса, сонша беріңіз.
lesson-king-shot-done = Үш тасқа үш тас, әрі би. Орыс дойбысында би бүкіл диагональ бойымен жүреді.
