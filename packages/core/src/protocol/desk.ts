export const deskCommands = {};

export const deskEvents = {};
