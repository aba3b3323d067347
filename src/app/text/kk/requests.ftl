## Errors of requests, each under its code

cause-no-action = сұрауда action жоқ
cause-not-json = сұрау — бір JSON нысаны: { $detail }
cause-unknown-action = «{ $text }» әрекеті белгісіз; position, move, analyse, review, picture, about не cancel болады
cause-unknown-field = { $action } әрекетінде «{ $text }» өрісі жоқ
cause-not-whole = { $name } — { $least }–{ $most } аралығындағы бүтін сан
cause-not-an-amount = { $name } — 0-ден кем емес сан
cause-not-a-string = { $name } — жол
cause-not-a-list = { $name } — жолдар жиымы
cause-not-a-boolean = { $name } — true не false
cause-unknown-level = «{ $text }» деңгейі белгісіз; деңгейлер: { $names }
cause-unknown-language = «{ $text }» тілі белгісіз; тілдер: { $names }
cause-no-target = cancel үшін target өрісінде сұраудың id мәні керек
cause-no-such-ply = ply 1-ден басталады, ал ойында { $most } жарты жүріс бар
cause-bad-arrow = бағдарша қате: { $cause }
cause-two-sources = pdn өрісі fen мен moves орнына беріледі: біреуін ғана беріңіз
cause-not-one-game = pdn ішінде дәл бір ойын болуы керек
cause-bad-pdn = pdn қате: { $cause }
cause-no-cancel = бума шақырушы ағында істейді, сондықтан онда cancel жоқ
cause-engine-failed = қозғалтқыш бұл сұрауды орындай алмады
cause-not-understood = сұрау түсініксіз: { $detail }
cause-unknown-exercise = «{ $name }» деген сабақ не есеп жоқ
cause-bad-clock = «{ $text }» — уақыт бақылауы емес; минут пен секундты беріңіз, ең көбі бір тәулік
cause-nothing-to-import = бұл мәтінде ойын табылмады
cause-no-backup = бұл ugolki сақтық көшірмесі емес не ол бүлінген; одан ештеңе алынбады
cause-too-large = бұл тым үлкен: ойындар файлының шегі — 256 МБ, талдаманың шегі — 64 МБ, қалғанының шегі — 1 МБ
