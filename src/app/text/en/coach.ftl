## The coach

verdict-best = Best move
verdict-good = Good move
verdict-inaccuracy = Inaccuracy
verdict-mistake = Mistake
verdict-blunder = Blunder
cost = It lowers the winning chances by { $cost } percentage points.
loses-by-force = It loses by force.
missed-win = There was a forced win.
still-won = It changes little: the game is still as good as won.
lost-already = It changes little: the game was as good as lost already.
better = Better was { $best }.
better-line = Better
played-line = After this move
remark-home-rule = The home rule is near: the men at home must come first.
remark-backwards = The played move goes away from the target.
remark-longer-chain = A longer chain, of { $hops } jumps, was open.
remark-ladder = The played move leaves the opponent a ladder: { $reply }.
remark-entrance = The man on { $square } blocks the entrance, with far squares still empty.
remark-straggler = The man on { $square } is being left behind.
remark-missed-ladder = It leads to a longer chain: { $chain }.
remark-shorter-move = That move gets farther towards the target.
remark-loses-material = After { $reply } the opponent wins material.
remark-missed-shot = There was a way to win material.
remark-worse-exchange = That line ends with more material.
remark-allows-king = The played move lets the opponent get a king.
remark-missed-king = There was a way to get a king.
remark-edge = The played move puts a man at the edge, where it stays on { $square }.
remark-back-row = The played move takes a guard from the back row.
accuracy = Accuracy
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
