export const panelStrings = {
  'artifacts.title': 'Artifacts',
  'artifacts.collapse': 'Collapse artifacts',
  'artifacts.expand': 'Show artifacts: {count}',
  'artifacts.resize': 'Resize artifacts',
  'artifacts.empty': 'No artifacts yet',
  'artifacts.emptyHint': 'Query results will appear here as CSV files.',
  'artifacts.loadFailed': 'This part of the page could not be loaded. Check your connection and reload.',
};
