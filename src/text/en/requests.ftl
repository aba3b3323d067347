## Errors of requests, each under its code

cause-no-action = the request has no action
cause-not-json = a request is one JSON object: { $detail }
cause-unknown-action = unknown action '{ $text }'; the actions are position, move, analyse, review, picture, about and cancel
cause-unknown-field = unknown field '{ $text }' for the action { $action }
cause-not-whole = { $name } is a whole number from { $least } to { $most }
cause-not-an-amount = { $name } is a number, from 0 up
cause-not-a-string = bad { $name }: it is a string
cause-not-a-list = bad { $name }: it is an array of strings
cause-not-a-boolean = bad { $name }: it is true or false
cause-unknown-level = unknown level '{ $text }'; the levels are { $names }
cause-unknown-language = unknown language '{ $text }'; the languages are { $names }
cause-no-target = cancel needs the id of a request as its target
cause-no-such-ply = ply counts from 1, and the game has { $most }
cause-bad-arrow = bad arrow: { $cause }
cause-two-sources = pdn takes the place of fen and moves, so give one or the other
cause-not-one-game = pdn must hold exactly one game
cause-bad-pdn = bad pdn: { $cause }
cause-no-cancel = the package works on the calling thread, so it has no cancel
cause-engine-failed = the engine failed on this request
cause-not-understood = that request was not understood: { $detail }
cause-unknown-exercise = there is no lesson or puzzle '{ $name }'
cause-bad-clock = '{ $text }' is no clock; give minutes and seconds, up to a day
cause-nothing-to-import = no game was found in that text
cause-no-backup = that file is no backup of ugolki's, or it is damaged; nothing was taken from it
cause-too-large = that is too large: the limit is 256 MB for a file of games, and 1 MB for the rest
