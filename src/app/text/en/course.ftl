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
wrong-answered = That move does not reach the goal: the reply is { $reply }. Try another.
right = Right. The reply is { $reply }; go on.
solved = Solved!
solution-shown = That is the solution.
tick-kept = You solved it before, so the puzzle keeps its tick.
tick-withheld = It was shown, so this try does not count. Start again to earn the tick.
hint-costs = If the move or the solution is shown, this try earns no tick. You can always start again.
aftermath = The exchange goes on: { $moves }.
count-men =
    You took { $taken } { $taken ->
        [one] man
       *[other] men
    } and gave { $given }.
count-kings = Kings: you have { $ours }, and the opponent { $theirs }.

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
title-combination =
    { $side ->
        [white] White
       *[black] Black
    } in { $moves }: { $taken } for { $given }, to { $square }
short-notation = Books write moves short: gh4 is from file g to h4, and ? marks a bad move.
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
