"""BCP 47 tags in the words of PAGE's schema, both ways."""

# Each row has codes and names in turn. `_` stands for a space.
_LANGUAGE_ROWS = """
ab Abkhaz aa Afar af Afrikaans ak Akan sq Albanian am Amharic ar Arabic an Aragonese hy Armenian
as Assamese av Avaric ae Avestan ay Aymara az Azerbaijani bm Bambara ba Bashkir eu Basque be Belarusian
bn Bengali bh Bihari bi Bislama bs Bosnian br Breton bg Bulgarian my Burmese km Cambodian yue Cantonese
ca Catalan ch Chamorro ce Chechen ny Chichewa zh Chinese cv Chuvash kw Cornish co Corsican cr Cree
hr Croatian cs Czech da Danish dv Divehi nl Dutch dz Dzongkha en English eo Esperanto et Estonian ee Ewe
fo Faroese fj Fijian fi Finnish fr French ff Fula gd Gaelic gl Galician lg Ganda ka Georgian de German
el Greek gn Guaraní gu Gujarati ht Haitian ha Hausa he Hebrew hz Herero hi Hindi ho Hiri_Motu hu Hungarian
is Icelandic io Ido ig Igbo id Indonesian ia Interlingua ie Interlingue iu Inuktitut ik Inupiaq ga Irish
it Italian ja Japanese jv Javanese kl Kalaallisut kn Kannada kr Kanuri ks Kashmiri kk Kazakh km Khmer
ki Kikuyu rw Kinyarwanda rn Kirundi kv Komi kg Kongo ko Korean ku Kurdish kj Kwanyama ky Kyrgyz lo Lao
la Latin lv Latvian li Limburgish ln Lingala lt Lithuanian lu Luba-Katanga lb Luxembourgish mk Macedonian
mg Malagasy ms Malay ml Malayalam mt Maltese gv Manx mi Māori mr Marathi mh Marshallese mn Mongolian
na Nauru nv Navajo ng Ndonga ne Nepali nd North_Ndebele se Northern_Sami no Norwegian nb Norwegian_Bokmål
nn Norwegian_Nynorsk ii Nuosu oc Occitan oj Ojibwe cu Old_Church_Slavonic or Oriya om Oromo os Ossetian
pi Pāli pa Panjabi ps Pashto fa Persian pl Polish pt Portuguese pa Punjabi qu Quechua ro Romanian
rm Romansh ru Russian sm Samoan sg Sango sa Sanskrit sc Sardinian sr Serbian sn Shona sd Sindhi si Sinhala
sk Slovak sl Slovene so Somali nr South_Ndebele st Southern_Sotho es Spanish su Sundanese sw Swahili
ss Swati sv Swedish tl Tagalog ty Tahitian tg Tajik ta Tamil tt Tatar te Telugu th Thai bo Tibetan
ti Tigrinya to Tonga ts Tsonga tn Tswana tr Turkish tk Turkmen tw Twi ug Uighur uk Ukrainian ur Urdu
uz Uzbek ve Venda vi Vietnamese vo Volapük wa Walloon cy Welsh fy Western_Frisian wo Wolof xh Xhosa
yi Yiddish yo Yoruba za Zhuang zu Zulu
"""
_SCRIPT_ROWS = """
Arab Arabic Aran Arabic_(Nastaliq_variant) Armn Armenian Beng Bengali Cher Cherokee Copt Coptic
Cyrl Cyrillic Deva Devanagari_(Nagari) Ethi Ethiopic Geor Georgian_(Mkhedruli) Glag Glagolitic Goth Gothic
Grek Greek Gujr Gujarati Guru Gurmukhi Hang Hangul Hani Han_(Hanzi,_Kanji,_Hanja)
Hans Han_(Simplified_variant) Hant Han_(Traditional_variant) Hebr Hebrew Hira Hiragana Jpan Japanese
Kana Katakana Khmr Khmer Knda Kannada Kore Korean_(alias_for_Hangul_+_Han) Laoo Lao
Latf Latin_(Fraktur_variant) Latg Latin_(Gaelic_variant) Latn Latin Mlym Malayalam Mong Mongolian
Mymr Myanmar_(Burmese) Orya Oriya Runr Runic Sinh Sinhala Syrc Syriac Taml Tamil Telu Telugu Thaa Thaana
Thai Thai Tibt Tibetan
"""
_UNDETERMINED = "und"


def _pairs(rows: str) -> list[tuple[str, str]]:
    words = [word.replace("_", " ") for word in rows.split()]
    return list(zip(words[::2], words[1::2], strict=True))


LANGUAGE_NAMES = dict(_pairs(_LANGUAGE_ROWS))
SCRIPT_NAMES = {code: f"{code} - {name}" for code, name in _pairs(_SCRIPT_ROWS)}
_LANGUAGE_CODES = {name: code for code, name in _pairs(_LANGUAGE_ROWS)}


def page_names(tag: str) -> tuple[str, str]:
    """A tag's `primaryLanguage` and `primaryScript`. Each is empty if PAGE has no name for it."""
    language, *subtags = tag.split("-")
    script = subtags[0] if subtags else ""
    return LANGUAGE_NAMES.get(language, ""), SCRIPT_NAMES.get(script, "")


def language_tag(language: str, script: str) -> str:
    """The tag for a `primaryLanguage` and a `primaryScript`, either of which may be empty."""
    code = _LANGUAGE_CODES.get(language, "")
    # Before 2016 a script was named like `Latin`, and since then like `Latn - Latin`.
    script_code, dash, _ = script.partition(" - ")
    return f"{code or _UNDETERMINED}-{script_code}" if dash else code
