"""What a position is worth to one player, in average pieces.

Most of the thinking is done once for a phase, in an `Outlook`: how many turns are left
(`forecast`), which objective each piece has, and what the enemy can bring against each place
(`threats`). An `Evaluation` then scores a position near that one by only the pieces that have
changed, and the places round them.
"""
