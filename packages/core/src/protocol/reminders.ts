export const reminderCommands = {};

export const reminderEvents = {};

export const reminderCards = {};
