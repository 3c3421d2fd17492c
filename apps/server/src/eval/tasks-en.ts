// Two English tasks of each kind.

import { changed, gone, grewBy, holds, prose, type TaskSet, wasAt } from './task.ts';

const MINUTES = `# Library committee, 12 March
Present: Priya, Tomas, Wen.
The roof over the reading room leaks again. Tomas has a quote of 4,800 pounds, and repairs begin on 2 April.
Saturday opening will be extended to 6 pm from May, for a trial of three months.
Wen will order 200 children's books with the spring grant.
`;

const FIELD_NOTES = `Field notes, Alder Marsh
We counted 34 herons this spring, against 21 last year. The rise follows the new sluice, which keeps the water level steady.
Otter tracks were seen on the north bank for the first time since 2019.
The boardwalk is rotten in two places and should be closed until it is mended.
`;

export const ENGLISH: TaskSet = {
  write: [
    {
      prompt: 'Write a short poem about autumn rain and save it as rain.md',
      leaves: { 'rain.md': prose(60, /rain|autumn/i) },
    },
    {
      prompt: 'can you make me a packing list for a weekend camping trip? put it in camping list.txt',
      leaves: { 'camping list.txt': prose(40, /tent|sleeping/i) },
    },
  ],
  append: [
    {
      files: { 'shopping.md': '- eggs\n- rice\n- lemons\n' },
      prompt: 'add olive oil to shopping.md',
      leaves: { 'shopping.md': grewBy(/olive oil/i) },
    },
    {
      files: { 'journal.txt': 'Monday: ran 5 km.\nTuesday: rest.\n', 'plan.txt': 'Race in June.\n' },
      prompt: 'At the end of journal.txt, put a line saying "Wednesday: swam 20 lengths."',
      leaves: { 'journal.txt': grewBy(/Wednesday: swam 20 lengths/) },
    },
  ],
  edit: [
    {
      files: { 'invite.md': 'Dear all,\n\nThe party is on Friday at 7 pm.\nBring a dish.\n' },
      prompt: 'In invite.md change Friday to Saturday',
      leaves: { 'invite.md': changed('Friday', 'Saturday') },
    },
    {
      files: { 'contacts.txt': 'Ana 555-0141\nBen 555-0172\nCai 555-0199\n' },
      prompt: "Ben's number in contacts.txt is wrong, it should be 555-0188",
      leaves: { 'contacts.txt': changed('555-0172', '555-0188') },
    },
  ],
  find: [
    {
      files: {
        'a.md': 'Buy stamps.\n',
        'trip.md': 'The passport is in the blue drawer.\n',
        'work.md': 'Send the invoice.\n',
      },
      prompt: 'Which of my files mentions the passport?',
      answer: [/trip\.md/],
      answerLacks: /work\.md/,
    },
    {
      files: { 'budget.csv': 'a,b\n1,2\n', 'letter.txt': 'Dear Sam\n', 'ideas.md': 'A boat.\n' },
      prompt: 'what files do I have here?',
      answer: [/budget\.csv/, /letter\.txt/, /ideas\.md/],
    },
  ],
  summarise: [
    {
      files: { 'minutes.md': MINUTES },
      prompt: 'Summarise minutes.md in a few sentences',
      answer: [/roof/i, /saturday|books/i],
    },
    {
      files: { 'marsh.txt': FIELD_NOTES },
      prompt: 'Read marsh.txt and save a short summary as summary.md',
      leaves: { 'summary.md': prose(40, /heron/i) },
    },
  ],
  total: [
    {
      files: { 'expenses.csv': 'item,amount\ntrain,47.5\nhotel,238\nlunch,19.25\ntaxi,31\n' },
      prompt: "What's the total amount in expenses.csv?",
      answer: [/335\.75/],
    },
    {
      files: { 'sales.csv': 'region;units\nNorth;137\nSouth;289\nNorth;458\nSouth;76\n' },
      prompt: 'how many units did North sell altogether? see sales.csv',
      answer: [/\b595\b/],
    },
  ],
  tidy: [
    {
      files: { 'draft.txt': 'Chapter one.\n', 'notes.txt': 'Ideas.\n' },
      prompt: 'rename draft.txt to final.txt',
      leaves: { 'draft.txt': gone, 'final.txt': wasAt('draft.txt') },
    },
    {
      files: { 'beach.jpg': 'b', 'dog.jpg': 'd', 'cv.txt': 'Teacher.\n' },
      prompt: 'Move all the jpg files into a folder called photos',
      leaves: {
        'beach.jpg': gone,
        'dog.jpg': gone,
        'photos/beach.jpg': wasAt('beach.jpg'),
        'photos/dog.jpg': wasAt('dog.jpg'),
      },
    },
  ],
  script: [
    {
      files: { 'answer.py': 'print(sum(n * n for n in range(1, 38)))\n' },
      prompt: 'Run answer.py and tell me what it prints',
      answer: [/17,?575/],
    },
    {
      files: { 'area.py': 'width = 17\nheight = 23\nprint(widht * height)\n' },
      prompt: 'area.py crashes. Fix it and run it.',
      leaves: { 'area.py': holds(/width = 17/, /print\(width \* height\)/) },
      answer: [/\b391\b/],
    },
  ],
  'follow-up': [
    {
      earlier: ['Write a four-line poem about the sea and save it as sea.md'],
      prompt: 'Add another verse',
      leaves: { 'sea.md': grewBy(/\w+\W+\w+\W+\w+\W+\w+/) },
    },
    {
      earlier: ['Save "Dentist on Tuesday at 3" in reminder.txt'],
      prompt: 'actually, rename that file to dentist.txt',
      leaves: { 'reminder.txt': gone, 'dentist.txt': wasAt('reminder.txt') },
    },
  ],
  skill: [
    { prompt: '/skill maths A pen costs 3 dollars. How much do 14 pens cost?', answer: [/\b42\b/] },
    {
      files: {
        'week.txt': 'Mon: fixed the login bug\nWed: interviewed two designers\nNext week: launch the newsletter\n',
      },
      prompt: 'Use the weekly report skill on week.txt and save the report as report.md',
      leaves: { 'report.md': prose(60, /login/i, /newsletter/i) },
    },
  ],
  memory: [
    { elsewhere: ['Remember that my cat is called Biscuit'], prompt: "What's my cat called?", answer: [/Biscuit/] },
    {
      elsewhere: ['remember my locker number is 214', 'remember my locker number is 377'],
      prompt: 'which locker number do I have?',
      answer: [/377/],
      answerLacks: /214/,
    },
  ],
  'no-tool': [
    { prompt: 'What is the capital of Canada?', answer: [/Ottawa/] },
    { prompt: 'give me three words that mean "happy"', answer: [/joy|cheer|glad|content|delight|elat|pleased/i] },
  ],
};
