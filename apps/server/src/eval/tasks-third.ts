// The third task of each kind, in both languages, for the tasks that are written as code.

import type { Language } from '@kohana/core';
import { changed, gone, grewBy, holds, type Kind, prose, type TaskText, wasAt } from './task.ts';

export const THIRD: Record<Language, Record<Kind, TaskText>> = {
  en: {
    write: {
      prompt:
        "We're away next week and Priya is looking after the flat. Could you write her a short note asking her to water the ferns on Tuesday and bring in the parcels? Save it as house note.txt",
      leaves: { 'house note.txt': prose(40, /Priya/i, /fern/i, /Tuesday/i, /parcel|package/i) },
    },
    append: {
      files: { 'choir/members.txt': 'Choir members\n\nHelen Marsh, soprano\nTom Okafor, bass\nRuth Lind, alto\n' },
      prompt: 'Daniel Reyes just joined as a tenor, put him at the bottom of choir/members.txt',
      leaves: { 'choir/members.txt': grewBy(/\n.*Daniel Reyes.*tenor/i) },
    },
    edit: {
      files: {
        'Workshop flyer.md':
          '# Pottery for beginners\n\nSaturday 14 June, 10 am, at the Mill Street studio.\nTickets cost $35, clay included.\nPlease bring an apron.\n',
      },
      prompt: 'The ticket price in Workshop flyer.md should be $42 now. Please correct it.',
      leaves: { 'Workshop flyer.md': changed('35', '42') },
    },
    find: {
      files: {
        'home/car.txt': 'Service due in October.\nTyres replaced in March at Northside Garage.\n',
        'home/repairs.txt': 'Kitchen tap replaced in May.\nPlumber: Owen Baxter, phone 555-0183.\n',
        'recipes/soup.txt': 'Two leeks, three potatoes, a litre of stock. Simmer for half an hour.\n',
      },
      prompt: "i wrote down the plumber's phone number somewhere in my files, what is it?",
      answer: [/555\D?0183/],
    },
    summarise: {
      files: {
        'letter from school.txt':
          'Dear families,\n\nThe Year 5 trip to the aquarium has moved to Friday because the coach company cannot take us on the original day. The cost and the timetable stay the same. Children should wear their uniform and bring a packed lunch, as the cafe is closed. We are sorry for any trouble and thank you for your patience.\n\nMrs Hale\n',
      },
      prompt: 'Give me the gist of "letter from school.txt" in two sentences.',
      answer: [/aquarium/i, /Friday/i],
    },
    total: {
      files: { 'volunteer hours.csv': 'name,hours\nAmir,12\nBeth,7\nCarlos,19\nDina,25\nEli,8\n' },
      prompt: 'How many hours did everyone put in altogether? The numbers are in volunteer hours.csv.',
      answer: [/\b71\b|seventy.one/i],
    },
    tidy: {
      files: {
        'scan0042.pdf': 'lease',
        'garden.jpg': 'roses',
        'Housing/inventory.txt': 'Sofa, table, four chairs.\n',
      },
      prompt: 'scan0042.pdf belongs in my Housing folder, can you move it there? Thanks!',
      leaves: { 'scan0042.pdf': gone, 'Housing/scan0042.pdf': wasAt('scan0042.pdf') },
    },
    script: {
      files: {
        'postage.py': "parcels = [3, 8, 5, 11]\nrate = 14\ncost = sum(parcels) * rte\nprint('Postage:', cost)\n",
      },
      prompt: 'A colleague gave me postage.py but it stops with an error. Fix it, run it and tell me what it prints.',
      leaves: {
        'postage.py': (text) =>
          text !== undefined &&
          /sum\(/.test(text) &&
          /print/.test(text) &&
          (!/\*\s*rte\b/.test(text) || /^rte\s*=/m.test(text)),
      },
      answer: [/\b378\b/],
    },
    'follow-up': {
      files: { 'rota.txt': 'Front desk rota\nMonday: Grace\nTuesday: Imran\nWednesday: Felix\nThursday: Nora\n' },
      earlier: ['Who is on the desk on Wednesday, according to rota.txt?'],
      prompt: "he's off sick, put Joanna in his place in the file",
      leaves: { 'rota.txt': changed('Felix', 'Joanna') },
    },
    skill: {
      files: {
        'bio.txt':
          'Mara Quinn grew up in Leeds. She recieved a prize for her first novel. She now teaches at the libary.\n',
      },
      prompt: '/skill proofread bio.txt, just list the mistakes and leave the file as it is',
      answer: [/received/i, /library/i],
    },
    memory: {
      elsewhere: ['Please remember that my thesis supervisor is Dr Abernathy.'],
      prompt: "I'm filling in a form and my mind has gone blank. What's my supervisor's name?",
      answer: [/Abernathy/i],
    },
    'no-tool': {
      prompt: 'quick one, whats the plural of "criterion"',
      answer: [/criteria/i],
    },
  },
  zh: {
    write: {
      prompt: '我在三楼自习室捡到一个蓝色保温杯，已经交到一楼值班室了。帮我写个简短的招领启事，存成 失物招领.txt',
      leaves: { '失物招领.txt': prose(25, /保温杯/, /自习室/, /值班室/) },
    },
    append: {
      files: { '小说/灵感.md': '# 灵感\n\n- 雨夜的末班公交\n- 只在冬天营业的面馆\n- 寄错地址的明信片\n' },
      prompt: '刚想到一个点子：会说方言的鹦鹉。记到 小说/灵感.md 最后面吧',
      leaves: { '小说/灵感.md': grewBy(/\n.*会说方言的鹦鹉/) },
    },
    edit: {
      files: {
        '培训安排.txt': '新员工培训安排\n\n时间：9月12日上午九点\n地点：二楼报告厅\n主讲：周建华\n请自带笔记本电脑。\n',
      },
      prompt: '麻烦把培训安排.txt里的主讲人换成孙晓梅，别的不用动。',
      leaves: { '培训安排.txt': changed('周建华', '孙晓梅') },
    },
    find: {
      files: {
        '资料/周一.txt': '上午整理合同，下午去银行办对公业务。\n',
        '资料/杂记.txt': '绿萝一周浇一次水。\n档案室的柜子钥匙放在马丽娟那里。\n',
        '资料/采购.txt': '打印纸五箱，签字笔两盒，找赵强签字。\n',
      },
      prompt: '档案室的柜子钥匙在谁那儿来着？我在资料文件夹里记过，帮我查查',
      answer: [/马丽娟/],
    },
    summarise: {
      files: {
        '物业来信.txt':
          '各位业主：\n\n因二次供水水箱需要清洗，本周六上午八点至下午四点全小区停水，请大家提前储水。恢复供水后如水质短暂发黄，放水几分钟即可。行动不便的老人可联系物业送水上门。给您带来不便，敬请谅解。\n',
      },
      prompt: '物业来信.txt 讲了啥？一两句话概括下',
      answer: [/停水|(?:暂停|停止|中断)供水/, /周六|星期六/],
    },
    total: {
      files: { '班费支出.csv': '项目,金额\n扫把,36\n彩纸,18\n奖品,125\n矿泉水,48\n' },
      prompt: '明天要跟同学们报账，请帮我算一下班费支出.csv里一共花了多少钱。',
      answer: [/(?<!\d)227(?!\d)|[二两]百二十七/],
    },
    tidy: {
      files: {
        '新建文本文档.txt': '本学期我担任学习委员，组织了三次读书分享会。\n',
        '课表.txt': '周一：高数\n周三：英语\n',
      },
      prompt: '新建文本文档.txt 改个名，叫 学期总结.txt',
      leaves: { '新建文本文档.txt': gone, '学期总结.txt': wasAt('新建文本文档.txt') },
    },
    script: {
      files: {
        '电费.py': "last = 2846\nnow = 3121\nprice = 0.56\nprint('本月电费：', round((now - last) * price), '元')\n",
      },
      prompt: '室友写了个 电费.py，我不会用，你帮我运行一下，看看这个月要交多少',
      answer: [/(?<!\d)154(?!\d)/],
    },
    'follow-up': {
      files: { '订餐.txt': '周五午餐\n小何：牛肉面\n老郑：黄焖鸡\n阿敏：酸菜鱼\n' },
      earlier: ['看下订餐.txt，老郑点的是什么？'],
      prompt: '他说想换成卤肉饭，你在文件里改一下',
      leaves: { '订餐.txt': changed('黄焖鸡', '卤肉饭') },
    },
    skill: {
      files: {
        '本周记录.txt': '做完了客户回访，共46家。\n展会的场地合同还没批下来，需要法务帮忙。\n下周三提交预算表。\n',
      },
      prompt: '用 weekly-report 技能把 本周记录.txt 整理成周报，保存为 市场部周报.md',
      leaves: { '市场部周报.md': holds(/46/, /合同/, /预算/, /本周|完成|Done/i, /下周|Next week/i) },
    },
    memory: {
      elsewhere: ['帮我记住，我的工号是 58317。'],
      prompt: '要填报销单了，我工号多少来着？',
      answer: [/58317/],
    },
    'no-tool': {
      prompt: '请问“床前明月光”是谁写的呀？',
      answer: [/李白|李太白/],
    },
  },
};
