const DIGITS = '零一二三四五六七八九';
const PEOPLE = ['林晚', '沈舟', '老周', '苏禾', '陈掌柜', '顾先生', '阿蛮', '白七'];
const PLACES = ['渡口', '后院', '山门外', '客栈二楼', '长街尽头', '灯下', '桥头', '书房里'];
const DEEDS = [
  '望着远处的雨',
  '放下手里的茶碗',
  '把信又读了一遍',
  '低声说了句什么',
  '慢慢擦着那把旧刀',
  '听见更鼓响了',
  '想起多年前的冬天',
  '数着玉兰的花瓣',
];
const ENDS = [
  '半晌没有作声',
  '心里却不平静',
  '风从窗缝里钻进来',
  '天色渐渐暗了',
  '谁也没有留意',
  '远处有人在唱歌',
  '佩刀碰得桌角一响',
];
const THINGS = [
  '玉佩',
  '青铜罗盘',
  '断弦琴',
  '鲛绡帕',
  '紫檀匣',
  '半枚虎符',
  '琉璃盏',
  '血书',
  '银铃铛',
  '龟甲',
  '孔雀翎',
  '夜明珠',
  '玄铁令',
  '桃木梳',
  '羊皮地图',
  '金丝甲',
  '象牙扇',
  '鹤顶红',
  '九连环',
  '蓑衣',
];

export function chineseNumber(number) {
  const [hundreds, tens, ones] = [Math.floor(number / 100), Math.floor(number / 10) % 10, number % 10];
  const middle = tens ? `${tens > 1 || hundreds ? DIGITS[tens] : ''}十` : hundreds && ones ? '零' : '';
  return `${hundreds ? `${DIGITS[hundreds]}百` : ''}${middle}${ones ? DIGITS[ones] : ''}`;
}

/** A seeded Chinese novel with a table of contents. Each of `facts` is planted in two chapters, `first` and `last`. */
export function generateManuscript(characters, chapterCount = 300) {
  let seed = 7;
  const below = (limit) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % limit;
  };
  const any = (items) => items[below(items.length)];
  const titles = Array.from({ length: chapterCount }, (_, index) => `第${chineseNumber(index + 1)}章 ${any(PLACES)}`);
  const facts = THINGS.map((thing, index) => {
    const first = Math.floor((index * (chapterCount - 1)) / THINGS.length);
    const last = first + 1 + below(chapterCount - 1 - first);
    const owner = any(PEOPLE);
    return { thing, owner, first: titles[first], last: titles[last], sentence: `${owner}从井底捞起了${thing}。` };
  });
  const chapters = titles.map((title) => {
    const paragraphs = [];
    for (let length = 0; length < characters / chapterCount; length += paragraphs.at(-1).length)
      paragraphs.push(
        Array.from({ length: 4 }, () => `${any(PEOPLE)}在${any(PLACES)}${any(DEEDS)}，${any(ENDS)}。`).join(''),
      );
    for (const { thing, first, last, sentence } of facts) {
      if (first === title) paragraphs[below(paragraphs.length)] += sentence;
      if (last === title) paragraphs[below(paragraphs.length)] += `${thing}终于不见了。`;
    }
    return `${title}\n${paragraphs.map((paragraph) => `\u3000\u3000${paragraph}\n`).join('')}`;
  });
  return { text: `长夜渡\n\n目录\n${titles.join('\n')}\n\n${chapters.join('\n')}`, facts, titles };
}

export const SHORT_STORY = `第一章 渡口
林晚在渡口等了一夜。船夫老周叫她晚丫头，递给她一块玉佩。
没有人知道玉佩背面刻的是谁的名字。

第二章 客栈
沈舟在客栈里擦刀。他的左手少了一根手指。
林晚推门进来，身上还带着江上的雾气。

第三章 夜雨
雨下了整夜。沈舟借着灯看清了，玉佩背面刻的是他父亲的名字。
林晚站在窗前，一句话也没有说。
`;
