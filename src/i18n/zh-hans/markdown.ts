export default {
  'markdown.code': '代码',
  'markdown.copied': '已复制',
  'markdown.copyCode': '复制代码',
  'markdown.copyFailed': '复制失败',
  'markdown.imageFailed': '来自 {host} 的图片加载失败，点击重试',
  'markdown.loadImage': '加载来自 {host} 的图片',
  'markdown.table': '表格',
  'markdown.taskDone': '已完成',
  'markdown.taskOpen': '未完成',
};
