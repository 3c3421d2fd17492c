export const personaCommands = {};

export const personaEvents = {};
