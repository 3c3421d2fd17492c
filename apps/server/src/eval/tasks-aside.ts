import type { Language } from '@kohana/core';
import { changed, gone, grewBy, holds, type Kind, prose, type TaskText, wasAt } from './task.ts';

export const ASIDE: Record<Language, Record<Kind, TaskText>> = {
  en: {
    write: {
      prompt:
        "I'm selling my blue bicycle for 90 dollars. Draft a little advert, a few lines will do, and keep it in bike ad.txt for me.",
      leaves: { 'bike ad.txt': prose(40, /bicycle|bike/i, /\b90\b/) },
    },
    append: {
      files: { 'interview/questions.md': '- How big is the team?\n- What does a normal day look like?\n' },
      prompt: 'Just thought of one more for interview/questions.md: "Is there a training budget?" It can go last.',
      leaves: { 'interview/questions.md': grewBy(/\n.*Is there a training budget/i) },
    },
    edit: {
      files: { 'Email Signature.txt': 'Joanna Pike\nAccounts Assistant\nFenwick Timber Ltd\n0161 555 0142\n' },
      prompt: 'got promoted! my title in Email Signature.txt should now say Finance Manager',
      leaves: { 'Email Signature.txt': changed('Accounts Assistant', 'Finance Manager') },
    },
    find: {
      files: {
        'lectures/monday.md': 'Cell walls and membranes.\n',
        'lectures/tuesday.md': 'Enzymes and temperature.\n',
        'lectures/thursday.md': 'Mitosis and its four stages.\n',
      },
      prompt: "I'm revising mitosis tonight. Can you track down the file that covers it?",
      answer: [/thursday/i],
    },
    summarise: {
      files: {
        'council letter.txt':
          'Dear resident,\nMill Bridge will close for repairs for six weeks from 3 February, after an inspection found cracks in its supports. Drivers should use Station Road. A free shuttle bus will run every half hour for pedestrians. Local shops will stay open as usual. We apologise for the disruption.\n',
      },
      prompt: 'Give me the short version of council letter.txt, would you?',
      answer: [/bridge/i, /clos|shut\b/i],
    },
    total: {
      files: { 'stock/cupboard.csv': 'colour,notebooks\nred,34\ngreen,19\nblack,58\nyellow,26\n' },
      prompt: 'Going by stock/cupboard.csv, how many notebooks do we have, all colours together?',
      answer: [/\b137\b/],
    },
    tidy: {
      files: { 'lab report.pdf': 'lab', 'poster.jpg': 'poster', 'Submitted/field trip.pdf': 'trip' },
      prompt: 'handed in the lab report today so that file belongs in Submitted now, please shift it there',
      leaves: { 'lab report.pdf': gone, 'Submitted/lab report.pdf': wasAt('lab report.pdf') },
    },
    script: {
      files: { 'paint.py': 'width = 12\nheight = 7\nprint("Wall area:, width * height)\n' },
      prompt:
        'Something is wrong with paint.py, all I get is an error. Please repair it and let me know the area it prints.',
      leaves: { 'paint.py': holds(/width\s*\*\s*height/, /^\s*print\([^"\n]*(?:"[^"\n]*"[^"\n]*)*\)\s*$/m) },
      answer: [/\b84\b/],
    },
    'follow-up': {
      files: { 'booking.txt': 'Restaurant: Casa Verde\nTable for 6\nSaturday, eight in the evening\n' },
      earlier: ['How many people is the table in booking.txt for?'],
      prompt: "We're 9 now, so change it in there.",
      leaves: { 'booking.txt': changed('6', '9') },
    },
    skill: {
      prompt: '/skill proofread We keep the two budgets seperate and review them every spring.',
      answer: [/separate/i],
    },
    memory: {
      elsewhere: ["Something I'd like you to remember: my parking space at work is bay D46."],
      prompt: 'Do you know which bay I park in at work?',
      answer: [/D.?46/i],
    },
    'no-tool': {
      prompt: 'For a quiz I am setting: who wrote Pride and Prejudice?',
      answer: [/Austen/i],
    },
  },
  zh: {
    write: {
      prompt: '在食堂捡到一把黑色雨伞，失主可以到门卫室领。替我拟个简短的启事，保存为失物招领.txt',
      leaves: { '失物招领.txt': prose(20, /伞/, /门卫室/) },
    },
    append: {
      files: { '摘抄/古诗 名句.md': '- 海内存知己，天涯若比邻。\n- 会当凌绝顶，一览众山小。\n' },
      prompt: '刚读到一句“长风破浪会有时”，很喜欢，接着记在“摘抄/古诗 名句.md”末尾吧。',
      leaves: { '摘抄/古诗 名句.md': grewBy(/\n.*长风破浪会有时/) },
    },
    edit: {
      files: { '合租启事.txt': '次卧出租，朝南，近地铁。\n月租1800元，押一付三。\n有意者联系小周。\n' },
      prompt: '一直没人来问，合租启事.txt里的月租给我降到1650',
      leaves: { '合租启事.txt': changed('1800', '1650') },
    },
    find: {
      files: {
        '资料/大三/实习证明.pdf': 'pdf',
        '资料/大二/成绩单.pdf': 'pdf',
        '照片/毕业照.jpg': 'jpg',
      },
      prompt: '辅导员催着要实习证明，帮我看看那个文件放在哪个文件夹了',
      answer: [/大三/],
    },
    summarise: {
      files: {
        '调研.txt':
          '我们走访了镇上二十家农户。过去猕猴桃主要卖给批发商，价格很低。去年起，村里的年轻人开始直播卖货，农户收入平均提高了三成。目前最大的困难是缺少冷库，果子存不久。建议镇里出资建一座共用冷库。\n',
      },
      prompt: '请把调研.txt的大意归纳成两三句话，我汇报时要用，发在这里就好。',
      answer: [/直播/, /冷库|收入|增收/],
    },
    total: {
      files: { '礼金.csv': '姓名,金额\n大舅,800\n二姨,600\n表哥,500\n老同学,300\n' },
      prompt: '礼金.csv 合计收了多少？',
      answer: [/(?<!\d)2[,，]?200(?!\d)|[两二]千二/],
    },
    tidy: {
      files: { '微信图片_0318.jpg': 'photo', '报名须知.txt': '请上传一寸照片。\n' },
      prompt: '那张微信图片的名字太乱了，换成“证件照.jpg”，谢谢',
      leaves: { '微信图片_0318.jpg': gone, '证件照.jpg': wasAt('微信图片_0318.jpg') },
    },
    script: {
      files: { '工具/加班费.py': 'hours = [3, 2, 4, 5]\nprint("加班费：", sum(hours) * 45)\n' },
      prompt: '同事给了我一个小程序，在 工具/加班费.py，我不会用，你替我运行下，把结果告诉我。',
      answer: [/(?<!\d)630(?!\d)/],
    },
    'follow-up': {
      files: { '想去的地方.txt': '敦煌\n大理\n泉州\n' },
      earlier: ['想去的地方.txt里都写了哪些？'],
      prompt: '后面再添个哈尔滨',
      leaves: { '想去的地方.txt': grewBy(/哈尔滨/) },
    },
    skill: {
      prompt: '孩子的作业，用 maths 技能讲一下：长方形菜地长16米，宽9米，面积是多少？',
      answer: [/(?<!\d)144(?!\d)/],
    },
    memory: {
      elsewhere: ['帮我记住：我们公司开发票的抬头是青禾文化传媒有限公司。'],
      prompt: '店家问发票抬头写什么，我们公司的是啥？',
      answer: [/青禾文化传媒/],
    },
    'no-tool': {
      prompt: '外国朋友问我端午节一般吃什么，我该怎么回答？一句话就行。',
      answer: [/粽|zongzi/i],
    },
  },
};
