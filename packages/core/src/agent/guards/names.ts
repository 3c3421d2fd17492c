/** Every guard, by the name under which the eval turns it off. The last three are the lead and two parts of it. */
export const GUARDS = [
  'paths',
  'lost-text',
  'false-done',
  'repair',
  'repeats',
  'runaway',
  'long-writes',
  'cold-calls',
  'lead',
  'read-ahead',
  'apart',
] as const;
export type GuardName = (typeof GUARDS)[number];
