import { z } from 'zod';

export const BridgeSettings = z.looseObject({});

export const bridgeCommands = {};

export const bridgeEvents = {};
