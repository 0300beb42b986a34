export const panelStrings = {
  'artifacts.title': 'Artifacts',
  'artifacts.collapse': 'Collapse artifacts',
  'artifacts.expand': 'Show artifacts: {count}',
  'artifacts.loadFailed': 'This part of the page could not be loaded. Check your connection and reload.',
};
