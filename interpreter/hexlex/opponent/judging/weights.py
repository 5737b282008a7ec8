"""The figures that the computer's judgement rests on. They were set by playing games."""

# Level 1 is the yardstick for the others, so it has its own of these three.
GREEDY_PULL, GREEDY_HOLDING, GREEDY_EVICTING = 0.2, 0.35, 0.3

# What a turn's march towards its objective is worth, as a share of the piece.
PULL = 0.1
PULL_WHEN_BEHIND = 0.22
HURRY = 0.35  # More again when behind, as the time that is left runs short.
LAST_PULL = 0.03  # After its last move, a piece has little use for being near.

# The turns that it takes to get past an enemy, or through the zone round one.
DELAY_BY_AN_ENEMY = 1.0
DELAY_BY_A_ZONE = 0.4
DELAY_BY_A_FRIEND = 2.0  # One who already stands next to the target.

# How much of what the enemy's next turn may cost is counted.
CAUTION = 1.3
CAUTION_WHEN_BEHIND = 0.7
ODDS_TO_LOSE_ALL = 8.0  # The risk to a piece grows evenly with the odds against it, at this rate.
GREATEST_RISK = 0.6
IN_DANGER = 1.3  # A piece holds a goal less well, by so many times its risk.

SCREENING = 2.0  # For a defender, a step off the enemy's way is as bad as so many from its goal.

# The power to send to a goal, for each unit of the enemy's that is near it.
TO_TAKE = 2.5
TO_KEEP = 2.0
KEEPING_WHEN_BEHIND = 0.4  # Keeping what it has will not win, so it counts for only so much.

# Shares of a goal's worth: for standing in it, and for the enemy's not standing there.
HOLDING = 0.6
EVICTING = 0.45
STEPPING_BACK = 0.7  # The share of that which is lost while they stand next to it.
BESIEGING = 0.4  # The share for standing round the enemy there, which grows evenly with the odds.
ODDS_TO_STORM = 6.0  # It is whole at these.
NEAR_A_GOAL = 0.8  # An enemy that stands in a goal is worth so much more.

STAKE = 1.3  # What goals count for in the last turn.
TRANSIENCE = 0.18  # They count for less, by this much for each turn that is left.
BESIDE_A_STRONGHOLD = 0.1  # The share of that which is left while an army makes for one.
WEAK_SPOT = 0.4  # What the enemy's stronghold is worth, for each piece in the game.
BANKED = 2.0  # What a point counts for if it does not hang on a place.
WORTH_A_TURN = 0.3  # A piece counts for this share more with each turn left, up to the whole.
GUARDING = 1.0  # What is lost for each open way to a piece that the game hangs on.
DUTY = 1.0  # What a move gains if it helps to meet the condition for ending the phase.
HUNTER = 1.3  # The power from which a piece hunts others.
STALENESS = 0.4  # What a move loses for each time that it has lately been made.
JOINING = 0.05  # The share of itself that a piece must add to an assault, to be brought up.
SHARING = 0.05  # The same for joining an attack, where it could join another.
