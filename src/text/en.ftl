# English. The other languages have the same ids, in the same order.

## Names

language-name = English
decimal-sign = .
white = White
black = Black
you = You
level-novice = Novice
level-amateur = Amateur
level-strong = Strong
level-master = Master
level-skill = Skill { $skill }
variant-corners = Corners
variant-corners-3x4 = Corners 3×4
variant-corners-4x4 = Corners 4×4
variant-corners-triangle = Corners, triangle
variant-corners-diagonal = Corners, with diagonals
variant-corners-3x4-diagonal = Corners 3×4, with diagonals
variant-corners-4x4-diagonal = Corners 4×4, with diagonals
variant-corners-triangle-diagonal = Corners, triangle, with diagonals
variant-halma = Halma
variant-chinese-checkers = Chinese checkers
variant-chinese-checkers-15 = Chinese checkers, 15 men
variant-russian = Russian draughts
variant-international = International draughts
variant-brazilian = Brazilian draughts
variant-canadian = Canadian draughts
variant-pool = Pool checkers
variant-english = English draughts
variant-italian = Italian draughts
variant-giveaway = Giveaway
variant-antidraughts = Antidraughts
piece-white-man = White man
piece-black-man = Black man
piece-white-king = White king
piece-black-king = Black king

## The state of a game

to-move =
    Move { $number }: { $side ->
        [white] White to play
       *[black] Black to play
    }
result =
    { $winner ->
        [white] White wins.
        [black] Black wins.
       *[none] A draw.
    }
result-margin =
    { $winner ->
        [white] White
       *[black] Black
    } wins by { $moves } { $moves ->
        [one] move
       *[other] moves
    }.
end-finish =
    { $winner ->
        [none] Both sides finished on the same move.
       *[other] The target is full.
    }
end-home-rule =
    { $winner ->
        [none] Both sides had a man at home at the deadline.
        [white] Black had a man at home at the deadline.
       *[black] White had a man at home at the deadline.
    }
end-move-limit = At the move limit, the men in the targets were counted.
end-mirror = Black was still copying at the mirror limit.
end-no-move = The side to play has no move.
end-no-men =
    { $side ->
        [white] White
       *[black] Black
    } has no men left.
end-repetition = The position was repeated.
end-counted-draw = Too many moves passed without progress.
end-resignation =
    { $winner ->
        [white] Black resigned.
       *[black] White resigned.
    }
end-agreement = The players agreed to it.
end-time =
    { $winner ->
        [white] Black ran out of time.
       *[black] White ran out of time.
    }
unfinished = This game is not finished.
draw-question = Do both players agree to a draw?
draw-declined = The draw is declined.
resign-question = Resign this game?
resign-who = Who resigns?
offer-question = Offer a draw? If it is accepted, the game ends.
original-kept = The game as it was is kept as game { $id }.
finish-last-reply = Last reply
finish-last-reply-help = If White finishes first, Black has one last move.
finish-first = First to finish
finish-first-help = The first side to finish wins at once.
finish-filled = Filled target
finish-filled-help = A side wins once its target is full, even with the opponent's men in it.
rule-home =
    { $number ->
        [0] There is no home deadline.
       *[other] All men must be out of home after move { $number }.
    }
rule-limit = The game ends after move { $number }.
rule-mirror = Black must stop copying by move { $number }.

## The coach

verdict-best = Best move
verdict-good = Good move
verdict-inaccuracy = Inaccuracy
verdict-mistake = Mistake
verdict-blunder = Blunder
cost-moves =
    It costs about { $cost } { $cost ->
        [one] move
       *[other] moves
    } of the race.
cost-men =
    It costs about { $cost } { $cost ->
        [one] man
       *[other] men
    }.
loses-by-force = It loses by force.
missed-win = There was a forced win.
better = Better was { $best }.
better-line = Better
played-line = After this move
remark-home-rule = The home rule is near: the men at home must come first.
remark-backwards = The move goes away from the target.
remark-longer-chain = A longer chain, of { $hops } jumps, was open.
remark-ladder = The move hands the opponent a ladder: { $reply }.
remark-entrance = The man on { $square } blocks the entrance, with far squares still empty.
remark-straggler = The man on { $square } is being left behind.
remark-loses-men = After { $reply } the opponent wins material.
remark-missed-shot = There was a way to win material.
home-warning =
    The home rule: { $men } { $men ->
        [one] man is
       *[other] men are
    } still at home, with { $moves } { $moves ->
        [one] move
       *[other] moves
    } left to get out.
mirror-warning =
    The ban on copying: Black loses unless it stops { $moves ->
        [1] now.
       *[other] within { $moves } moves.
    }
capture-warning = A capture is compulsory.
hint-move = Try { $best }.
hint-man = Look at the man on { $square }.

## Refusals

illegal-move = '{ $text }' is not a legal move: { $cause }.
bad-position = That is not a position of this game: { $cause }.
no-exercises = There are no lessons or puzzles for { $variant }; try corners or russian.
exercise-numbers = For { $variant }, the numbers run from { $from } to { $to }.
no-such-exercise = There is no lesson or puzzle '{ $name }'.
nothing-to-resume = There is no unfinished game.
failed = That did not work: { $cause }.
damaged = A damaged file was set aside as { $path } ({ $cause }).
no-games-found = No game was found in that text.
faulty-games = Games with an error: { $faults } of { $games }.
not-imported = Line { $line }: { $cause }.
legal-in = The game would be legal as “{ $variant }”.
too-large = That is too large: the limit is 256 MB for a file of games, and 1 MB for the rest.
offline = The server does not answer. Is ugolki serve still running?
no-token = This browser has not been let in. Open the whole address that ugolki serve printed.
not-found = There is no such page.
not-understood = The server did not understand that request.
bad-number = Give a whole number within this range:
file-no-room = the disk is full
file-forbidden = it may not be read or written
file-missing = there is no such file or folder

## Errors, each under its code

colour-subject = { $side }
colour-owner = { $side }'s
cause-line = line { $line }: { $cause }
cause-at-move = { $side }'s move { $number }: { $cause }
cause-illegal-move = illegal move '{ $text }': { $cause }
cause-bad-position = bad position '{ $text }': { $cause }
cause-unsavable = the game could not be read back: { $cause }
cause-advice = { $cause }; the game would be legal with --variant { $name }
cause-game-over = illegal move '{ $text }': the game is over ({ $reason })
cause-too-long = a game may hold no more than { $most } plies
cause-not-here = it is not legal here
cause-two-squares = a move needs two squares, as in c3-d3
cause-no-man = { $side } has no man on { $square }
cause-no-piece = { $side } has no piece on { $square }
cause-circle = it ends where it began
cause-occupied = { $square } is occupied
cause-no-way = no step or chain of jumps leads from { $from } to { $to }
cause-no-jump = { $from } to { $to } is not a jump
cause-race-notation = a move is a list of squares, as in c3-d3 or b1:d1:d3
cause-notation = a move is a list of squares, as in { $example }
cause-no-square = '{ $text }' is not a square
cause-no-playing-square = '{ $text }' is not a playing square
cause-ambiguous = it is ambiguous, and could be { $moves }
cause-must-capture = { $side } must capture: { $moves } is compulsory
cause-no-capture = { $side } has nothing to capture
cause-stuck = { $side } has no move from { $from }
cause-only = from { $from }, { $side } can only play { $moves }
more-moves = one of { $count } more
cause-empty = it is empty
cause-men = { $side } has { $count } men, and needs from 1 to { $most }
cause-pieces = { $side } has { $count } pieces, and can have at most { $most }
cause-rows = the board of this variant has { $count } rows, not { $given }
cause-row = the row '{ $text }' does not have { $count } squares
cause-sign = '{ $text }' is not a man; White's are P and Black's are p
cause-turn-missing = the side to move (w or b) is missing
cause-fields = after the board come the side to move and the move number, as in 'w 1'
cause-turn = the side to move is w or b, not '{ $text }'
cause-move-number = '{ $text }' is not a move number from 1 to { $most }
cause-turn-first = a position starts with the side to move, as in W:W21,22,K5:B1-12
cause-side-twice = { $side }'s pieces are listed twice
cause-square-twice = { $square } is listed twice
cause-no-list = '{ $text }' is not a list of White's or Black's pieces
cause-lists = it needs a list for White and one for Black, as in W:W21,22,K5:B1-12
cause-count = '{ $text }' is not a count from 0 to { $most }
cause-range = the range '{ $text }' runs backwards
cause-shared = both sides have a piece on { $square }
cause-empty-board = the board is empty
cause-no-mover = { $side } has no piece, and so cannot have just moved
cause-uncrowned = { $side }'s man on { $square } would be a king; write it with a K
cause-unknown-variant = unknown variant '{ $text }'; the variants are { $names }
cause-unknown-finish = unknown finish '{ $text }'; it is last-reply, first or filled
cause-game-type = GameType { $text } is not a game that ugolki plays
cause-bad-rule = { $name } takes a move number from 0 to { $most }, not '{ $text }'
cause-no-such-rule = { $variant } has no rule { $name }
cause-result = the result is given as { $given }, but by the rules it is { $due }
cause-tag = '{ $text }' is not a tag, such as [White "name"]
cause-open-comment = a comment that opens with { "{" } is not closed
cause-long-comment = a comment that opens with { "{" } is not closed within { $most } bytes
cause-open-variation = a variation that opens with ( is not closed
cause-nested = variations are nested more than { $most } deep
cause-stray = this { $sign } closes nothing
cause-late-position = a position can be set up only before the first move
cause-many-bytes = the game holds more than { $most } bytes
cause-many-plies = the game holds more than { $most } plies
cause-many-tags = the game holds more than { $most } tags
cause-not-text = line { $line } holds a zero byte, so this is not a text file, or is UTF-16 with no byte-order mark; save it as UTF-8
cause-code-page = { $cause }; the file is not UTF-8, and its code page was guessed to be { $name }, so try saving it as UTF-8
cause-no-game = it holds no game
cause-no-version = it has no format version
cause-many-games = it holds more than one game
cause-cut-short = its end is missing
cause-not-progress = it is no list of solved exercises: { $detail }
cause-newer = { $path } was written by a newer ugolki (format { $format }), and is left as it is
cause-no-home = there is no home folder to keep data in; set UGOLKI_HOME
cause-cannot-read = cannot read { $path }: { $cause }
cause-cannot-write = cannot write { $path }: { $cause }
cause-file-exists = { $path } exists already
cause-file-in-use = a running match is writing to { $path }
cause-no-such-game = there is no saved game { $id }
cause-over = the game is over
cause-stale = the game has moved on in another window
cause-nothing-to-undo = there is no move to take back
cause-no-answer = the engine gave no answer
either = { $first } or { $second }

## The terminal

play-welcome = Type a move, or 'help'. The game is saved after every move.
exercise-welcome = Type a move, or one of: hint, solution, moves, restart, skip, quit.
help-move = Play a move; its two ends are enough
help-moves = List the legal moves
help-save = Write a copy of the game as PDN
help-quit = Leave; the game can be resumed
saved-as = Saved as { $path }
resign-which = Who resigns? Type 'resign white' or 'resign black'.
resume-with = To go on: ugolki play --resume { $id }
review-with = For a review: ugolki review { $path }
read-as = The file names no variant, and is read as { $variant }; --variant chooses another.
imported-as = The file names no variant, and is read as { $variant }.
fits-as-well = It fits { $variants } as well.
guess-question = If that is wrong, cancel and choose the game.
step-as-capture = Line { $line }: { $step } captures nothing, and is read as a step; so is any other such move.
serving = Open this address in a browser. Ctrl-C stops the server.
no-more = That is all of them. --list shows your progress.

## The page

play = Play
analysis = Analysis
history = Games
lessons = Course
puzzles = Puzzles
language = Language
theme = Theme
theme-auto = Auto
theme-light = Light
theme-dark = Dark
close = Close
cancel = Cancel
done = Done
agree = Agree
board = Board
reachable = can be reached
how-to-move = Tap a man and then a lit square, or drag it there.
how-to-stop = Jump on, or tap the man to stop here.
how-to-go-on = The capture must go on.
which-route = Which way?
hop-by-hop = Enter chains hop by hop
new-game = New game
opponent = Opponent
skill = Skill level
two-people = Two people at one board
your-side = Your side
random = By lot
clock = Clock
clock-none = None
clock-blitz = Blitz
clock-rapid = Rapid
clock-classic = Classic
variant = Game
house-rules = House rules
finish = Finish
home-deadline = Home deadline
home-deadline-help = After this move, a side with a man at home loses. 0 is no deadline.
move-limit = Move limit
move-limit-help = After this move, the men in the targets are counted. 0 is the game's own limit.
mirror-limit = Mirror limit
mirror-limit-help = Black loses if it is still copying White after this move. 0 allows copying.
start = Start the game
resume = Continue
hint = Hint
undo = Take back
offer-draw = Offer a draw
resign = Resign
flip = Turn the board
coach = Coach
moves = Moves
review = Review
thinking = The coach is thinking…
previous-mistake = Previous mistake
next-mistake = Next mistake
worst-mistake = Worst mistake
try-it = Try it in Analysis
author = Author
main-line = Back to the game
white-chances = White's winning chances
annotated-pdn = Annotated PDN
evaluation = Evaluation
depth = depth
to-start = To the start
back = One move back
forward = One move forward
to-end = To the end
position = Position
play-from-here = Play from here
edit-position = Edit the position
place = Place
eraser = Eraser
clear-board = Clear the board
starting-position = Starting position
side-to-move = Side to move
move-number = Move number
no-games = No games yet. Those that you play, here or in the terminal, are kept on this page.
no-matches = No game here fits.
shelf-own = Mine
shelf-imported = Imported
shelf-removed = Removed
search = Player or event
any-variant = Any game
any-result = Any result
outcome = Result
white-won = White won
black-won = Black won
drawn = Drawn
not-finished = Unfinished
order = Order
last-added = Last added first
newest = Newest date first
oldest = Oldest date first
round = Round
previous-page = Previous page
next-page = Next page
remove = Remove
remove-question = Remove this game? It can be brought back from “Removed”.
restore = Bring back
import-games = Import games (PDN)
paste-pdn = Paste PDN here
choose-file = Choose a file
import = Import
guess = Guess from the moves
import-help = These serve for the games whose tags do not say.
imported = Games imported: { $games }.
skipped = Skipped, as they are here already: { $games }.
left-out = Left out for an error: { $games }.
first-faults = The first { $games } are named.
progress = Progress
begin = Begin
restart = Start again
solution = Solution
next = Next

## Lessons and puzzles

group-rules = The rules
group-technique = Technique
group-game = The game
group-easy = Easy
group-medium = Medium
group-hard = Hard
kind-longest-jump = The longest jump
kind-finish-in-2 = Finish in 2
kind-finish-in-3 = Finish in 3
kind-leave-home = Leave home
you-play =
    You play { $side ->
        [white] White
       *[black] Black
    }.
task-longest-jump = Find the chain with the most jumps.
task-reach =
    In { $moves } { $moves ->
        [one] move
       *[other] moves
    }, have a man on every marked square: { $squares }.
task-finish =
    Fill the target in { $moves } { $moves ->
        [one] move.
       *[other] moves, whatever the replies.
    }
task-leave-home =
    Get every man out of home in { $moves } { $moves ->
        [one] move
       *[other] moves
    }, before the home rule ends the game.
wrong = That move does not reach the goal. Try another.
right = Right. The reply is { $reply }; go on.
solved = Solved!
solved-with-help = That is the solution. It was shown, so the puzzle does not count as solved.

## The course

lesson-step-title = A step
lesson-step-text =
    Corners is a race across the board. The simplest move is a step: one man goes to the empty square next
    to it, up, down, left or right.
lesson-step-done = The sides take turns, one move each, and nobody may pass.
lesson-no-diagonals-title = No diagonals
lesson-no-diagonals-text =
    Men move only along ranks and files. A square that touches yours at a corner is two steps away.
lesson-no-diagonals-done = Right and then up, or up and then right: both take two moves.
lesson-jump-own-title = Jumping your own man
lesson-jump-own-text =
    A man may jump over its neighbour, if the square right behind that neighbour is empty. Jump with the man
    on c3.
lesson-jump-own-done = A jump covers two squares in one move, so men that travel together go twice as fast.
lesson-jump-opponent-title = Jumping the opponent's man
lesson-jump-opponent-text =
    The opponent's men can be jumped just like your own. Two men in a row cannot: there is nowhere to land.
lesson-jump-opponent-done = The man that you jumped stays where it is. Nothing is ever captured in Corners.
lesson-chain-title = Chains
lesson-chain-text =
    After a jump, the same man may jump again, and may turn between jumps. The whole chain is one move.
    Start from b1.
lesson-chain-done =
    Eight squares in one move. A chain may stop after any jump, but it never mixes with a step.
lesson-goal-title = The goal
lesson-goal-text =
    Your target is the opponent's home, the tinted corner across the board. Whoever first has all nine men
    there wins. One of yours is still outside.
lesson-goal-done = The target is full. Black has one last move, but is too far behind to use it.
lesson-both-finish-title = When both finish
lesson-both-finish-text =
    White has just filled its target. White moved first, so Black gets one more move to make things even.
    Use it.
lesson-both-finish-done = Both sides finished in the same number of moves, so the game is a draw.
lesson-longest-jump-title = The longest jump
lesson-longest-jump-text =
    Before each move, trace the chains of every man, beginning at the back. The longest one is often where
    you would look last.
lesson-longest-jump-done = One long chain does the work of many steps. Races are won by such moves.
lesson-ladder-title = The ladder
lesson-ladder-text =
    Men with gaps between them make a ladder, which the men behind can climb in one move. This one lacks a
    rung on d4. Put it in, then climb from b1.
lesson-ladder-done = One quiet step bought eight squares. Take care: the opponent can climb your ladder too.
lesson-far-corner-title = The far corner first
lesson-far-corner-text =
    The deepest squares of the target are the hardest to reach once it gets crowded. Send a man all the way
    to h8 while the road is open.
lesson-far-corner-done = Fill h8, g8 and h7 early, and the late men will have only the near squares left.
lesson-entrance-title = Keep the entrance open
lesson-entrance-text =
    The last free square is f8, and your own men stand in the way. Walking round them takes too long. Move
    one of them deeper, and make room at the door.
lesson-entrance-done = A move inside the target is not wasted when it lets the next man in.
lesson-plan-title = A plan
lesson-plan-text =
    Think in groups of moves, where each prepares the next. From the start, a short move opens a road, and
    the men behind jump along it. Build a row towards the centre.
lesson-plan-done = Keep your men together, near the long diagonal, and let the last become the first.
lesson-home-rule-title = The home rule
lesson-home-rule-text =
    Nobody may block by staying at home: after move 40, a side with a man in its own home loses. This is
    move 39, and two of yours are still there. The order matters.
lesson-home-rule-done =
    The rear man goes first, while it has something to jump over. And do not go back: the rule holds to the
    end.
lesson-straggler-title = Leave no man behind
lesson-straggler-text =
    The last man decides the race, and alone it can only walk. The man on e6 could step in at once, but the
    straggler on b4 needs it as a rung.
lesson-straggler-done = Take a ladder down only after the last man has climbed it.
lesson-finish-title = The finish
lesson-finish-text =
    At the end, stop guessing and count. Decide which man goes to which free square, and in what order,
    before you touch any of them.
lesson-finish-done =
    Close games are won by one move, just here. You are ready for the puzzles, and for a game.

## Draughts: its traps and combinations

group-traps = Traps of Russian draughts
group-combinations = Combinations of Russian draughts
kind-combination = Combination
task-combination = Give men away to take more, and be ahead after { $moves } moves. A king counts as two men.
lesson-two-for-one-title = Two for one
lesson-two-for-one-text =
    In Russian draughts, capturing is compulsory, so a man that you give away moves an enemy man to where
    you want it. After 1. gh4 dc5 2. fg3 hg5? Black has a gap on h6.
lesson-two-for-one-done = The man that you gave brought a black one to e3, and made a bridge to g5.
lesson-broken-flank-title = A broken flank
lesson-broken-flank-text =
    After 1. cd4 hg5 2. bc3 de5? Black threatens nothing, and the man on g5 has an empty square behind it.
lesson-broken-flank-done =
    One man given, two taken. Before you move to the flank, look at the squares behind your men.
lesson-long-exchange-title = A long exchange
lesson-long-exchange-text =
    After 1. ef4 dc5 2. fe3 cd4? you must capture. Exchanges come first, and then one more man has to be
    offered.
lesson-long-exchange-done =
    Count to the end of an exchange, and then look once more: the shot may come only there.
lesson-overreach-title = A step too far
lesson-overreach-text =
    After 1. cd4 hg5 2. dc5? White has pushed in too early. You can take the man in two ways, and both win.
lesson-overreach-done =
    An exchange can be the first half of a combination. This one emptied e3 and b6, and drew a man to c5.
lesson-empty-square-title = An empty square
lesson-empty-square-text = After 1. gh4 fe5 2. hg3? White has left h2 empty, and a black man could land there.
lesson-empty-square-done = Each man that leaves the back rows opens a square to land on.
lesson-king-shot-title = A shot to the far row
lesson-king-shot-text =
    After 1. cd4 ba5 2. bc3 cb6 3. gh4 dc5 4. hg3 bc7? the square b8 is empty. Give away as many men as it
    takes to get there.
lesson-king-shot-done =
    Three men for three, and a king. In Russian draughts a king flies along the whole diagonal.
