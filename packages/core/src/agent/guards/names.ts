/** Every guard, by the name under which the eval turns it off. The last four are the lead and three parts of it. */
export const GUARDS = [
  'paths',
  'lost-text',
  'false-done',
  'no-answer',
  'repair',
  'repeats',
  'runaway',
  'long-writes',
  'cold-calls',
  'lead',
  'reading',
  'read-ahead',
  'apart',
] as const;
export type GuardName = (typeof GUARDS)[number];
