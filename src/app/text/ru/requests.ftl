## Errors of requests, each under its code

cause-no-action = в запросе нет action
cause-not-json = запрос — это один объект JSON: { $detail }
cause-unknown-action = действие «{ $text }» неизвестно; бывают position, move, analyse, review, picture, about и cancel
cause-unknown-field = у действия { $action } нет поля «{ $text }»
cause-not-whole = { $name } — это целое число от { $least } до { $most }
cause-not-an-amount = { $name } — это число не меньше 0
cause-not-a-string = { $name } — это строка
cause-not-a-list = { $name } — это массив строк
cause-not-a-boolean = { $name } — это true или false
cause-unknown-level = уровень «{ $text }» неизвестен; бывают { $names }
cause-unknown-language = язык «{ $text }» неизвестен; бывают { $names }
cause-no-target = для cancel в target нужен id запроса
cause-no-such-ply = ply считается с 1, а полуходов в партии { $most }
cause-bad-arrow = неверная стрелка: { $cause }
cause-two-sources = pdn заменяет fen и moves: укажите что-то одно
cause-not-one-game = в pdn должна быть ровно одна партия
cause-bad-pdn = ошибка в pdn: { $cause }
cause-no-cancel = пакет работает в вызывающем потоке, поэтому cancel в нём нет
cause-engine-failed = движок не справился с этим запросом
cause-not-understood = запрос не понят: { $detail }
cause-unknown-exercise = урока или задачи «{ $name }» нет
cause-bad-clock = «{ $text }» — не контроль времени; укажите минуты и секунды, не больше суток
cause-nothing-to-import = в этом тексте нет партий
cause-no-backup = это не резервная копия ugolki, или она повреждена; из неё ничего не взято
cause-too-large = это слишком много: предел — 256 МБ для файла партий, 64 МБ для разбора и 1 МБ для остального
