// What an empty chat offers to ask: first about the files that are in the folder, then what always works.
import { AlarmClock, Feather, FileSpreadsheet, FileText, FolderSearch, type LucideIcon, Sparkles } from 'lucide-react';
import { baseName, t } from '../kit/index.ts';

interface Starter {
  icon: LucideIcon;
  label: string;
  text: string;
}

const MOST_STARTERS = 5;
const UNTIDY_FILES = 12;

function aboutFiles(paths: string[]): Starter[] {
  const first = (kind: RegExp) => paths.find((path) => kind.test(path));
  const [report, sheet, note] = [/\.(docx|pdf)$/i, /\.(xlsx|csv)$/i, /\.(md|txt)$/i].map(first);
  const offer = (
    icon: LucideIcon,
    path: string | undefined,
    label: (name: string) => string,
    text: (path: string) => string,
  ) => (path ? [{ icon, label: label(baseName(path)), text: text(/\s/.test(path) ? `"${path}"` : path) }] : []);
  const isUntidy = paths.filter((path) => !path.includes('/')).length >= UNTIDY_FILES;
  const tidy = {
    icon: FolderSearch,
    label: t('整理这个文件夹', 'Tidy this folder'),
    text: t('把工作区里的文件按类型整理到文件夹里', 'Sort the files in my workspace into folders by type'),
  };
  return [
    ...offer(
      FileText,
      report,
      (name) => t(`概括 ${name}`, `Summarise ${name}`),
      (path) => t(`概括一下 ${path} 的要点`, `Summarise the main points of ${path}`),
    ),
    ...offer(
      FileSpreadsheet,
      sheet,
      (name) => t(`算算 ${name}`, `Total up ${name}`),
      (path) => t(`${path} 里各列的合计是多少？`, `What are the totals of the columns in ${path}?`),
    ),
    ...offer(
      FileText,
      note,
      (name) => t(`读读 ${name}`, `Read ${name}`),
      (path) => t(`${path} 写了什么？`, `What is ${path} about?`),
    ),
    ...(isUntidy ? [tidy] : []),
  ];
}

export function startersFor(paths: string[]): Starter[] {
  const always = [
    {
      icon: Feather,
      label: t('写一首小诗', 'Write a poem'),
      text: t('写一首关于冬夜的小诗，保存为 poem.md', 'Write a short poem about a winter night and save it as poem.md'),
    },
    {
      icon: AlarmClock,
      label: t('设个提醒', 'Set a reminder'),
      text: t('明早 8 点提醒我交报告', 'Remind me tomorrow at 8 am to hand in the report'),
    },
  ];
  const help = { icon: Sparkles, label: t('还能做什么', 'What else?'), text: '/help' };
  return [...[...aboutFiles(paths), ...always].slice(0, MOST_STARTERS - 1), help];
}
