/** All that passes between the page and the shell. */
export const CHANNELS = {
  engine: 'kohana:engine',
  pick: 'kohana:pick',
  reveal: 'kohana:reveal',
  notify: 'kohana:notify',
  menu: 'kohana:menu',
  openChat: 'kohana:open-chat',
} as const;
