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
