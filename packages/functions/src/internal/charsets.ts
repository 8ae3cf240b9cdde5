/** Character sets, by their names in the IANA registry. */
import libraries from "#libraries";
import { refuse, refuseQuoting } from "./definition.ts";

/** Each entry is the name that the library knows, and then the registered aliases; all are in small letters. */
const CHARSETS = `
utf-8 csutf8, utf-16 csutf16, utf-16be csutf16be, utf-16le csutf16le,
us-ascii us csascii iso-ir-6 ansi_x3.4-1968 ansi_x3.4-1986 iso_646.irv:1991 iso646-us ibm367 cp367,
iso-8859-1 iso_8859-1 iso_8859-1:1987 iso-ir-100 latin1 l1 ibm819 cp819 csisolatin1,
iso-8859-2 iso_8859-2 iso_8859-2:1987 iso-ir-101 latin2 l2 csisolatin2,
iso-8859-3 iso_8859-3 iso_8859-3:1988 iso-ir-109 latin3 l3 csisolatin3,
iso-8859-4 iso_8859-4 iso_8859-4:1988 iso-ir-110 latin4 l4 csisolatin4,
iso-8859-5 iso_8859-5 iso_8859-5:1988 iso-ir-144 cyrillic csisolatincyrillic,
iso-8859-6 iso_8859-6 iso_8859-6:1987 iso-ir-127 ecma-114 asmo-708 arabic csisolatinarabic
  iso-8859-6-e iso_8859-6-e csiso88596e iso-8859-6-i iso_8859-6-i csiso88596i,
iso-8859-7 iso_8859-7 iso_8859-7:1987 iso-ir-126 elot_928 ecma-118 greek greek8 csisolatingreek,
iso-8859-8 iso_8859-8 iso_8859-8:1988 iso-ir-138 hebrew csisolatinhebrew
  iso-8859-8-e iso_8859-8-e csiso88598e iso-8859-8-i iso_8859-8-i csiso88598i,
iso-8859-9 iso_8859-9 iso_8859-9:1989 iso-ir-148 latin5 l5 csisolatin5,
iso-8859-10 iso_8859-10:1992 iso-ir-157 latin6 l6 csisolatin6, iso-8859-13 csiso885913,
iso-8859-14 iso_8859-14 iso_8859-14:1998 iso-ir-199 latin8 l8 iso-celtic csiso885914,
iso-8859-15 iso_8859-15 latin-9 csiso885915,
iso-8859-16 iso_8859-16 iso_8859-16:2001 iso-ir-226 latin10 l10 csiso885916,
ibm437 cp437 437 cspc8codepage437, ibm850 cp850 850 cspc850multilingual, ibm852 cp852 852 cspcp852,
ibm855 cp855 855 csibm855, ibm858 ibm00858 ccsid00858 cp00858 pc-multilingual-850+euro csibm00858,
ibm860 cp860 860 csibm860, ibm862 cp862 862 cspc862latinhebrew, ibm863 cp863 863 csibm863,
ibm865 cp865 865 csibm865, ibm866 cp866 866 csibm866, koi8-r cskoi8r, koi8-u cskoi8u, macintosh mac csmacintosh,
shift_jis ms_kanji csshiftjis, euc-jp cseucpkdfmtjapanese extended_unix_code_packed_format_for_japanese,
euc-kr cseuckr, gbk cp936 ms936 windows-936 csgbk, gb18030 csgb18030, big5 csbig5`;

function charsetNamed(given: string): string {
  const name = given.trim().toLowerCase();
  const page = /^(?:windows-|cswindows)(874|125[0-8])$/.exec(name)?.[1];
  if (page) return `windows-${page}`;
  const entries = CHARSETS.split(",").map((entry) => entry.trim().split(/\s+/));
  return (
    entries.find((names) => names.includes(name))?.[0] ??
    refuseQuoting(`${JSON.stringify(given)} is not the IANA name of a supported character set, such as UTF-16LE`, 1)
  );
}

/** Text in a character set, which is a function's second argument. Plain UTF-16 is big-endian, with a byte order mark. */
export function encodeText(text: string, name: string): Buffer {
  const charset = charsetNamed(name);
  if (charset === "utf-16") return encodeText(`\ufeff${text}`, "utf-16be");
  const iconv = libraries.iconv();
  const bytes = iconv.encode(text, charset);
  // The library writes a question mark for what it cannot encode.
  const faithful = iconv.decode(bytes, charset, { stripBOM: false }) === text;
  return faithful ? bytes : refuse("it holds a character that the character set lacks", 0);
}

/** The text that bytes hold in a character set. */
export function decodeText(bytes: Buffer, name: string): string {
  const named = charsetNamed(name);
  const order = bytes[0] === 0xff && bytes[1] === 0xfe ? "le" : "be";
  const charset = named === "utf-16" ? named + order : named;
  const text = libraries.iconv().decode(bytes, charset, { stripBOM: named === "utf-16" });
  const torn = charset.startsWith("utf-16") && bytes.length % 2 === 1;
  return torn || /[\ufffd\p{Surrogate}]/u.test(text) ? refuse("its bytes are not text in that character set", 0) : text;
}
