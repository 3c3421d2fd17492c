// Changes a Word document in place, and fills templates.
export { WordDocument } from './document.ts';
export { filledIn } from './template.ts';
