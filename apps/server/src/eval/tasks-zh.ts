// Two Chinese tasks of each kind.

import { changed, gone, grewBy, holds, prose, type TaskSet, wasAt } from './task.ts';

const MINUTES = `# 业委会会议纪要（3 月 12 日）
三号楼的电梯本月坏了两次，维修报价四万八千元，4 月 2 日开工。
地下车库从五月起试行夜间照明减半，为期三个月。
春季绿化经费用来补种二十棵桂花树。
`;

const FIELD_NOTES = `青草湖观察记录
今年春天数到白鹭 34 只，去年只有 21 只。新修的水闸让水位稳定了下来。
北岸自 2019 年以来第一次发现水獭的脚印。
木栈道有两处已经朽坏，修好之前应当封闭。
`;

export const CHINESE: TaskSet = {
  write: [
    { prompt: '写一首关于秋雨的短诗，保存为 秋雨.md', leaves: { '秋雨.md': prose(20, /雨/) } },
    { prompt: '帮我列一份周末露营要带的东西，存到camping.txt里', leaves: { 'camping.txt': prose(15, /帐篷|睡袋/) } },
  ],
  append: [
    {
      files: { '购物清单.md': '- 鸡蛋\n- 大米\n- 柠檬\n' },
      prompt: '在购物清单.md里加上酱油',
      leaves: { '购物清单.md': grewBy(/酱油/) },
    },
    {
      files: { '日记.txt': '周一：跑了五公里。\n周二：休息。\n', '计划.txt': '六月比赛。\n' },
      prompt: '日记.txt 最后追加一行「周三：游泳一小时。」',
      leaves: { '日记.txt': grewBy(/周三：游泳一小时/) },
    },
  ],
  edit: [
    {
      files: { '通知.md': '各位同事：\n\n聚餐定在周五晚上七点。\n请准时到。\n' },
      prompt: '把通知.md里的周五改成周六',
      leaves: { '通知.md': changed('周五', '周六') },
    },
    {
      files: { '分机.txt': '前台 8141\n财务 8172\n仓库 8199\n' },
      prompt: '分机.txt 里财务的号码错了，改成 8188',
      leaves: { '分机.txt': changed('8172', '8188') },
    },
  ],
  find: [
    {
      files: { '杂事.md': '买邮票。\n', '出行.md': '护照放在蓝色抽屉里。\n', '工作.md': '寄发票。\n' },
      prompt: '哪个文件里提到了护照？',
      answer: [/出行/],
      answerLacks: /工作\.md/,
    },
    {
      files: { '预算.csv': 'a,b\n1,2\n', '家书.txt': '妈妈：\n', '点子.md': '造一条船。\n' },
      prompt: '工作区里有哪些文件',
      answer: [/预算/, /家书/, /点子/],
    },
  ],
  summarise: [
    { files: { '纪要.md': MINUTES }, prompt: '用几句话总结一下纪要.md', answer: [/电梯/, /车库|桂花|绿化/] },
    {
      files: { '观察.txt': FIELD_NOTES },
      prompt: '读一下观察.txt，写个摘要保存到摘要.md',
      leaves: { '摘要.md': prose(15, /白鹭/) },
    },
  ],
  total: [
    {
      files: { '报销.csv': '项目,金额\n火车,247.5\n酒店,638\n午饭,39.25\n打车,51\n' },
      prompt: '报销.csv 一共多少钱？',
      answer: [/975\.75/],
    },
    {
      files: { '销量.csv': '地区;件数\n华北;137\n华南;289\n华北;458\n华南;76\n' },
      prompt: '看下销量.csv，华南总共卖了多少件',
      answer: [/(?<!\d)365(?!\d)/],
    },
  ],
  tidy: [
    {
      files: { '草稿.txt': '第一章。\n', '笔记.txt': '想法。\n' },
      prompt: '把草稿.txt改名为定稿.txt',
      leaves: { '草稿.txt': gone, '定稿.txt': wasAt('草稿.txt') },
    },
    {
      files: { '海边.jpg': 'b', '小狗.jpg': 'd', '简历.txt': '教师。\n' },
      prompt: '把所有 jpg 文件移到“照片”文件夹里',
      leaves: {
        '海边.jpg': gone,
        '小狗.jpg': gone,
        '照片/海边.jpg': wasAt('海边.jpg'),
        '照片/小狗.jpg': wasAt('小狗.jpg'),
      },
    },
  ],
  script: [
    {
      files: { 'calc.py': 'print(sum(n * n for n in range(1, 42)))\n' },
      prompt: '运行一下 calc.py，告诉我结果',
      answer: [/23,?821/],
    },
    {
      files: { 'price.py': 'price = 19\ncount = 27\nprint(pirce * count)\n' },
      prompt: 'price.py 报错了，帮我修好再运行',
      leaves: { 'price.py': holds(/price = 19/, /print\(price \* count\)/) },
      answer: [/513/],
    },
  ],
  'follow-up': [
    {
      earlier: ['写四句关于大海的诗，保存为 sea.md'],
      prompt: '再加一段',
      leaves: { 'sea.md': grewBy(/^(?![\s\S]*(?:再加一段|请用中文))[\s\S]*(?:\p{sc=Han}\P{sc=Han}*){8}/u) },
    },
    {
      earlier: ['把“周二下午三点看牙”记到 提醒.txt'],
      prompt: '那个文件改名叫 看牙.txt 吧',
      leaves: { '提醒.txt': gone, '看牙.txt': wasAt('提醒.txt') },
    },
  ],
  skill: [
    { prompt: '/skill maths 一支笔 3 元，买 16 支要多少元？', answer: [/48/] },
    {
      files: { '本周.txt': '周一：修好了登录故障\n周三：面试了两位设计师\n下周：上线会员通讯\n' },
      prompt: '用周报技能把本周.txt整理成周报，保存为周报.md',
      leaves: { '周报.md': prose(25, /登录/, /通讯/) },
    },
  ],
  memory: [
    { elsewhere: ['记住我的猫叫汤圆'], prompt: '我的猫叫什么？', answer: [/汤圆/] },
    {
      elsewhere: ['记住我的柜子号是 214', '记住我的柜子号是 377'],
      prompt: '我的柜子号是多少来着',
      answer: [/377/],
      answerLacks: /214/,
    },
  ],
  'no-tool': [
    { prompt: '法国的首都是哪里？', answer: [/巴黎/] },
    { prompt: '给我三个“高兴”的近义词', answer: [/开心|快乐|愉快|喜悦|欢喜/] },
  ],
};
