[M2] (lifebits)
#R B3/S23
#G 4
