// Starts the page.

restoreWork();
listenToStorage();
setUpStage();
setUpControls();
setUpLegend();
setUpTransfers();
setUpEarlierEdits();
listenToPointers();
listenToKeys();
listenToFocus();
refresh();
if (DATA.opening.cell !== null && state.index === 0) select([DATA.opening.cell]);
