export const skillCommands = {};

export const skillEvents = {};
