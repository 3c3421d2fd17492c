export { adapt } from './adapt.ts';
