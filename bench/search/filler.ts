// Makes everyday documents to hide the cases among: the same for the same number, and of the cases' own kinds.

type Slots = Record<string, string[]>;

/** Each kind is a title and its sentences. `{name}` is drawn from the slots, and `{n}` is a number. */
interface Stock {
  slots: Slots;
  kinds: string[];
}

const words = (text: string) => text.split('|');

const CHINESE: Stock = {
  slots: {
    人: [...'王李张刘陈杨黄赵周吴徐孙马朱胡郭何林高罗'].flatMap((family) =>
      words('建国|晓梅|志强|丽华|海涛|雨欣|文博|春燕').map((given) => family + given),
    ),
    司: words('宏达|瑞丰|金桥|天成|华宇|联创|博远|长青|新纪元|东方红|万顺|蓝海|嘉禾|正泰源|银杉|鼎盛'),
    地: words('郑州|合肥|南昌|太原|兰州|贵阳|烟台|洛阳|徐州|绵阳|柳州|包头|宜昌|唐山|湛江|大庆'),
    物: words(
      '办公桌椅|打印耗材|不锈钢管|包装纸箱|实验试剂|服务器|工作服|茶叶|灯具|轴承|瓷砖|饲料|电缆|教材|叉车|窗帘',
    ),
    事: words(
      '仓库盘点|官网改版|展会筹备|客户回访|产线调试|品牌推广|档案整理|渠道招商|质量抽检|系统迁移|校园招聘|门店选址',
    ),
    课: words(
      '宋代商业|光合作用|板块运动|供求关系|电磁感应|唐诗格律|概率分布|细胞分裂|工业革命|数据结构|色彩构成|民法总则',
    ),
    菜: words('土豆|排骨|茄子|鲈鱼|豆角|鸡翅|莲藕|冬瓜|羊肉|南瓜|虾仁|白菜'),
    日: Array.from({ length: 48 }, (_, at) => `${(at % 12) + 1}月${((at * 7) % 28) + 1}日`),
  },
  kinds: [
    '{物}采购合同|买方为{司}公司，卖方为{地}{司}贸易公司。|货款共计{n}00元，验收合格后{n}日内付清。|卖方应于{日}前把{物}送到{地}仓库。|迟延交货的，每日按货款的千分之三支付违约金。|运费和保险费由卖方承担。|数量短缺的，买方应在收货当天书面提出。|发生争议，提交{地}仲裁委员会裁决。|本合同一式两份，盖章后生效。',
    '{事}服务协议|{司}公司委托{人}的团队承办{事}。|服务费{n}000元，分三期支付。|成果的知识产权归委托方所有。|受托方不得把工作转包给第三方。|双方对知悉的商业秘密负有保密义务。|验收不通过的，应在{n}日内免费修改。|因不可抗力不能履行的，互不承担责任。|协议自{日}起生效。',
    '{地}厂房租赁合同|出租方{人}，承租方{司}公司。|厂房面积{n}0平方米，用于存放{物}。|年租金{n}000元，每半年支付一次。|消防设施由承租方负责维护。|改变用途须经出租方书面同意。|期满后应恢复原状并交还钥匙。|如遇征收，补偿款按各自投入分配。',
    '{事}会议纪要|会议于{日}召开，由{人}主持。|{人}汇报了{事}的进展，目前完成约{n}%。|会议决定把{物}的采购推迟到下个季度。|{地}分部反映人手不足，拟借调两人。|{人}负责在{日}前拿出方案。|大家认为宣传材料还要再改一稿。|遗留问题下次会议再议。|本月支出比计划多{n}00元。',
    '关于{事}的通知|各部门：{事}定于{日}开始。|请于{日}前把名单报给{人}。|地点在{司}大厦{n}号会议室。|参加人员须佩戴工牌，提前十分钟签到。|因故不能参加的，须向主管说明。|所需表格可在内网下载。|期间货梯暂停使用，请相互转告。|如有疑问请拨分机8{n}。',
    '{人}的工作周报|本周主要在做{事}。|走访了{地}的{n}家客户，有三家有意向。|{物}的库存已经核对完毕。|和{司}公司的对账还差两张发票。|下周计划启动{事}。|需要{人}协助提供去年的数据。|进度比预期慢，原因是样品没有按时寄到。',
    '{课}课堂笔记|今天{人}老师讲{课}。|先要分清基本概念和适用条件。|教材第{n}页的例题是重点。|它和{课}的思路有相通之处。|常见的错误是把原因和结果弄反。|课后要读两篇文献并写出摘要。|小组展示安排在{日}。|这一节我还没完全听懂，要再看一遍录像。',
    '{菜}的家常做法|{菜}{n}0克洗净切块。|锅里放油，下葱姜爆香。|加生抽两勺、冰糖少许。|小火焖{n}分钟，中途翻动一次。|配上{菜}味道更好。|出锅前大火收汁，撒上芝麻。|这是跟{人}学的，家里人都爱吃。',
    '{地}游记|{日}坐早班火车到了{地}。|老街上人不多，石板路刚下过雨。|博物馆的门票是{n}元，值得看一下午。|晚上和{人}在夜市吃了烤{菜}。|第二天爬山，山顶的风很大。|回程差点没赶上车。|下次想秋天再来，多住几天。',
    '{物}使用与保管须知|{物}应放在干燥通风处。|领用时须在台账上登记。|每{n}天检查一次，发现破损立即上报。|搬运时轻拿轻放，严禁抛掷。|报废须经{人}核实。|请勿靠近火源或在阳光下暴晒。|供货单位是{地}{司}公司。',
    '{日}的日记|早上起晚了，没来得及吃饭。|和{人}聊了很久，心里好受多了。|下午一直在忙{事}，眼睛发酸。|路过花店，买了一束雏菊。|晚饭炒了{菜}，盐放多了。|睡前读了{n}页小说。|窗外又在下雨，想起小时候在{地}的日子。',
    '小说片段：{地}旧事|{人}推开门，屋里一个人也没有。|桌上的茶还是温的。|远处传来渡船的汽笛声。|“你到底还是来了。”{人}低声说。|那封信在抽屉里压了{n}年。|雪落了一夜，把脚印都盖住了。|他没有回头，径直走进了巷子。',
    '致{司}公司的函|贵公司{日}的来函收悉。|所订{物}已于昨日发出。|尚有{n}00元尾款未结，请尽快安排。|因原料紧张，下批交期将顺延一周。|我方联系人改为{人}。|诚邀贵方来{地}参观。|感谢多年来的支持。',
    '{事}总结报告|{事}历时{n}天，共有{n}人参与。|总体达到了预定目标。|{地}地区的效果最好，增长{n}%。|不足之处是前期沟通不够。|{人}提出的办法节省了不少时间。|建议明年提早两个月准备。|相关材料已经归档。',
  ],
};

const ENGLISH: Stock = {
  slots: {
    who: words('James|Maria|Peter|Aisha|Tom|Grace|Daniel|Nina|Victor|Helen').flatMap((given) =>
      words('Brown|Clark|Singh|Lopez|Meyer|Wright').map((family) => `${given} ${family}`),
    ),
    firm: words('Northgate|Bluefield|Ashby|Redwood|Kingsway|Silverline|Oakmont|Brightwater|Stonebridge|Fairview'),
    town: words('Leeds|Denver|Perth|Calgary|Cardiff|Austin|Dundee|Tampa|Cork|Derby'),
    goods: words(
      'office chairs|printer paper|steel pipes|uniforms|light fittings|floor tiles|textbooks|cables|pallets',
    ),
    job: words('stock count|website redesign|trade fair|customer survey|data migration|brand launch|archive move'),
    topic: words('photosynthesis|plate tectonics|supply and demand|the French Revolution|sorting algorithms|optics'),
    food: words('lentil|mushroom|pumpkin|chicken|leek|salmon|aubergine|chickpea'),
    day: Array.from({ length: 24 }, (_, at) => `${at + 2} ${words('January|March|May|June|August|October')[at % 6]}`),
  },
  kinds: [
    'Supply contract for {goods}|{firm} Ltd agrees to buy {goods} from {firm} Trading.|The price is £{n}00, due within {n} days of the invoice.|Delivery is to the {town} depot by {day}.|Late delivery incurs a charge of one percent a week.|Risk passes to the buyer on unloading.|Shortages must be reported in writing.|Disputes go to arbitration in {town}.',
    'Warehouse lease, {town}|The landlord is {who} and the tenant is {firm} Ltd.|The yearly rent is £{n}000, paid half-yearly.|The unit may be used only for storing {goods}.|The tenant maintains the loading doors.|Signs need written consent.|The keys are to be returned on {day}.|The rent is reviewed every third year.',
    'Minutes: {job}|The meeting was held on {day}, with {who} in the chair.|{who} reported that the {job} is {n} percent done.|The order for {goods} was put off.|The {town} branch is short of staff.|{who} will draft a plan by {day}.|The last minutes were approved.|There was no other business.',
    'Notice about the {job}|The {job} begins on {day}.|Please send names to {who}.|It takes place in room {n} of {firm} House.|Bring your badge and arrive early.|The goods lift will be out of use.|Forms are on the intranet.|We apologise for any disruption.',
    'Lecture notes on {topic}|{who} introduced {topic} today.|The example on page {n} matters most.|A common mistake is to confuse cause and effect.|It links back to {topic}.|Read two papers before the seminar.|Group talks are on {day}.|I need to go over the diagram again.',
    'Recipe: {food} stew|Chop {n}0 grams of {food} and an onion.|Soften them in butter with garlic.|Add stock and simmer for {n} minutes.|Season well and finish with lemon.|It freezes for a month.|{who} serves it with rice.',
    'Letter to {firm}|Thank you for your letter of {day}.|The {goods} were sent yesterday.|A balance of £{n}0 is outstanding.|Your contact is now {who}.|We would be glad to see you in {town}.|The next batch will be a week late.',
    'Diary, {day}|Woke late and missed the bus.|Had a long talk with {who}.|Spent the afternoon on the {job}.|Made {food} soup and burnt it.|Read {n} pages before bed.|It rained again, and I thought of {town}.',
  ],
};

/** Two thirds are Chinese. */
export function fillerDocument(number: number): { name: string; text: string } {
  let state = Math.imul(number + 1, 2_654_435_761);
  const below = (limit: number) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const isChinese = number % 3 > 0;
  const { slots, kinds } = isChinese ? CHINESE : ENGLISH;
  const drawn = (list: string[] = []) => list[below(list.length)] ?? '';
  const [title = '', ...sentences] = words(
    drawn(kinds).replace(/\{(.+?)\}/g, (_, slot) => (slot === 'n' ? String(below(88) + 3) : drawn(slots[slot]))),
  );
  const body = sentences.filter((_, at) => at === 0 || below(5) > 0).join(isChinese ? '' : ' ');
  return { name: `${title.replace(/[:：,]/g, '')}-${number}`, text: `${title}\n${body}` };
}
