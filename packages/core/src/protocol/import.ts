export const importCommands = {};

export const importEvents = {};
