/** Patterns for a number as it is said in a time. */
export const ZH_NUMBER = '(?:\\d+(?:\\.\\d+)?|[零一二两兩三四五六七八九十]+)';
export const EN_NUMBER = '(?:\\d+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)';
