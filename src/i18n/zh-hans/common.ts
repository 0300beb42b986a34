export default {
  'common.cancel': '取消',
  'common.close': '关闭',
  'common.copied': '已复制',
  'common.copy': '复制',
  'common.copyFailed': '复制失败',
  'common.delete': '删除',
  'common.dismiss': '关闭提示',
  'common.loading': '正在加载…',
  'common.retry': '重试',
  'common.save': '保存',
};
