// Changes a Word document in place, and fills templates.
export { WordDocument } from './document.ts';
export { blanksIn, filledIn } from './template.ts';
