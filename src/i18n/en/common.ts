export const commonStrings = {
  'common.cancel': 'Cancel',
  'common.close': 'Close',
  'common.copied': 'Copied',
  'common.copy': 'Copy',
  'common.copyFailed': 'Could not copy',
  'common.delete': 'Delete',
  'common.dismiss': 'Dismiss',
  'common.loading': 'Loading…',
  'common.retry': 'Retry',
  'common.save': 'Save',
};
