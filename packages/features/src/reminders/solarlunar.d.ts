// The package's own types are not listed in its exports. This is the one function that is used.

declare module 'solarlunar' {
  const solarLunar: {
    solar2lunar(
      year: number,
      month: number,
      day: number,
    ): { lMonth: number; lDay: number; isLeap: boolean; term: string } | -1;
  };
  export default solarLunar;
}
