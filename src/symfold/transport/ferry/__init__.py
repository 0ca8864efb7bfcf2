"""Alcuin's puzzle on any graph: a ferryman, and no two neighbours left on a bank without him.

The searches here try no loads. After each trip, the bank that the ferryman left holds an
independent set, and everything else is with him. So a plan is a *walk* of independent sets that
starts and ends with the empty one, in an odd number of steps. Two sets in a row share no item, and
leave out no more than there are *seats* beside the ferryman's: those left out are the load.
"""
