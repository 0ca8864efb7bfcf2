c A smallest dominating set of the Petersen graph
3
a
h
i
