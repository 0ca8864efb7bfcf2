// Puts the server behind the page, which has already started.

readBoards = readWithLibrary;
setUpSaving();
setUpPorts();
setUpLocks();
setUpSolver();
setUpPasses();
setUpStore();
refresh();
