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
level-elo = Elo { $elo }
engine-rating = Elo { $elo }, on a scale of engines in Corners and not of people
variant-corners = Corners
variant-corners-3x4 = Corners 3×4
variant-corners-4x3 = Corners 4×3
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
end-move-limit = At the move limit, White had { $white } men in its target and Black { $black }.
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
you-win = You win!
you-lose = You lose.
goal-corners = Bring all your men into the opposite corner first.
goal-halma = Fill the opposite camp first, by steps and jumps.
goal-draughts = Capture or block all the opponent's men. Capturing is compulsory.
goal-giveaway = Give away all your men, or be left with no move. Capturing is compulsory.
limit-warning = Moves left to the move limit: { $moves }. The men in the targets then decide, and are now { $white } to { $black }.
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
rule-limit = After move { $number }, the side with more men in its target wins.
rule-mirror = Black must stop copying by move { $number }.
