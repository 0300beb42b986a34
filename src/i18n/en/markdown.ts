export const markdownStrings = {
  'markdown.code': 'Code',
  'markdown.copied': 'Copied',
  'markdown.copyCode': 'Copy code',
  'markdown.copyFailed': 'Could not copy',
  'markdown.imageFailed': 'The image from {host} did not load. Try again',
  'markdown.loadImage': 'Load image from {host}',
  'markdown.table': 'Table',
  'markdown.taskDone': 'Done',
  'markdown.taskOpen': 'Not done',
};
