// Puts the server behind the page, which has already started.

readBoards = readWithLibrary;
setUpSaving();
setUpLocks();
setUpSolver();
setUpPasses();
setUpStore();
refresh();
