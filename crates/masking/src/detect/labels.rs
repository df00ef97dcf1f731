//! The words that say what the value after them is.

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

use super::{Kind, after_word, is_letter};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    Private(Kind),
    /// A contract, order or patent number.
    Reference,
    Amount,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Always,
    /// Also an everyday word, so it announces a value only with "no.", "#" or the like.
    Marked,
}

const WORDS: &[(Meaning, Use, &str)] = {
    use {Kind::*, Meaning::*, Use::*};
    &[
        (
            Private(Phone),
            Always,
            "phone,phones,telephone,tel,fax,telefax,facsimile,telecopy,\
            telecopier,whatsapp,hotline,cellphone,电话,電話,手机,手機,传真,傳真,座机,热线,联系方式,\
            致电,拨打,致電,撥打,熱線,手提,聯絡方式,聯繫方式,聯絡號碼,联络号码,联系号码,傳呼機",
        ),
        (
            Private(Phone),
            Marked,
            "mobile,mob,cell,ph,call,dial,contact,reach,reached,text me,\
            my number,联系,联络,聯絡,聯繫,微信,辦公室,住宅",
        ),
        (
            Private(Id),
            Always,
            "ssn,social security,national insurance,nino,national id,id card,\
            identity card,identity number,id number,id no,hkid,nric,aadhaar,itin,driver's license,\
            driver’s license,driver's licence,drivers license,driver license,driving licence,身份证,身份證,身分證,\
            身份号,证件号,證件號,驾驶证,社保号,社保卡,身份証,身分証,身份證明文件,證件編號,駕駛執照,駕照,i.d. card,i.d. no,hk id,\
            h.k.i.d,hkic",
        ),
        (Private(Id), Marked, "my id,tax id,taxpayer id,taxpayer identification,social insurance"),
        (
            Private(Passport),
            Always,
            "passport,travel document,home return permit,护照,護照,通行证,通行證,回鄉證,回鄉卡,回乡证,旅行證件",
        ),
        (
            Private(Account),
            Always,
            "acct,a/c,iban,aba,sort code,bsb,bank account,账号,帐号,賬號,\
            帳號,银行账户,银行帐户,收款账户,銀行賬戶,銀行帳戶,收款賬戶,收款帳戶,戶口,银行户口,户口号码,戶號,\
            轉數快,转数快,fps id,fps identifier,強積金成員",
        ),
        (Private(Account), Marked, "account,acc,routing,ach,fps,mpf,户口,账户,帐户,賬戶,帳戶"),
        (
            Private(Card),
            Always,
            "credit card,debit card,mastercard,amex,卡号,卡號,银行卡,銀行卡,信用卡,提款卡,扣賬卡,八達通,octopus card",
        ),
        (Private(Card), Marked, "card,visa"),
        (
            Private(Secret),
            Always,
            "password,passwd,pwd,passcode,passphrase,api key,api_key,api-key,\
            apikey,secret key,secret_key,access key,access_key,private key,license key,licence key,\
            client secret,client_secret,access token,access_token,auth token,api token,access code,\
            authorization: bearer,pin,pin code,cvv,cvc,密码,密碼,口令,密钥,秘钥,密鑰,令牌,验证码,驗證碼,金鑰,通行碼",
        ),
        (Private(Secret), Marked, "key,token,secret,bearer"),
        (
            Reference,
            Always,
            "ref,isbn,编号,編號,合同号,协议号,订单号,单号,发票号,发票代码,案号,文号,\
            专利号,申请号,注册号,登记号,流水号,序列号,批号,信用代码,發票號,訂單號,商業登記",
        ),
        (
            Reference,
            Marked,
            "contract,agreement,order,po,p.o,invoice,reference,patent,application,\
            serial,registration,reg,case,policy,part,project,file,document,lot,tracking,loan,claim",
        ),
        (
            Amount,
            Always,
            "$,¥,€,£,usd,rmb,cny,eur,gbp,hkd,jpy,amount,price,total,sum,fee,人民币,\
            金额,价款,总价,总额,合计,共计,小写,注册资本,港幣,港币,人民幣,金額,總額,合計,結餘",
        ),
    ]
};

const MARKERS: &str = "number numbers num nos no nr id # № 号码 號碼 号 號 编号 編號 識別碼";
const FILLERS: &str =
    "is are was of at on to me us now new as follows 为 為 是 如下 改为 改成 变更为";
/// The most that may stand between a label and its value, in characters other than spacers.
const REACH: usize = 36;
/// Forms pad their fields with spaces. In bytes.
const WIDEST_GAP: usize = 300;

pub(super) struct Label {
    pub span: Range<usize>,
    pub meaning: Meaning,
    usage: Use,
}

impl Label {
    pub fn is_everyday_word(&self) -> bool {
        self.usage == Use::Marked
    }

    /// Whether `gap` leads straight from this label to a value, as in "Tel. No. (office): ".
    pub fn announces(&self, mut gap: &str) -> bool {
        // "For this contract: 138…" gives a contact, and "the account 12500000" may be a sum.
        let is_plain =
            if self.meaning == Meaning::Reference { gap == " " } else { gap.contains(':') };
        let mut is_marked = !self.is_everyday_word() || is_plain;
        loop {
            let aside = gap.strip_prefix('(').and_then(|inside| inside.split_once(')'));
            let skip = |words: &str| words.split(' ').find_map(|word| after_word(gap, word));
            gap = if gap.is_empty() {
                return is_marked;
            } else if let Some(rest) = skip(MARKERS) {
                is_marked = true;
                rest
            } else if let Some(rest) = aside.map(|(_, rest)| rest).or_else(|| skip(FILLERS)) {
                rest
            } else if let Some(rest) = gap.strip_prefix(is_spacer) {
                rest
            } else {
                return false;
            };
        }
    }
}

fn is_spacer(c: char) -> bool {
    c.is_whitespace() || ".:-_=|*/()[]\"'“”【】".contains(c)
}

/// The labels of one text, in order.
pub(super) struct Labels(Vec<Label>);

impl Labels {
    pub fn find(text: &str) -> Labels {
        static SEARCH: LazyLock<(AhoCorasick, Vec<(Meaning, Use)>)> = LazyLock::new(|| {
            let words = WORDS.iter().flat_map(|&(meaning, usage, words)| {
                words.split(',').map(move |word| (word, (meaning, usage)))
            });
            let (words, senses): (Vec<_>, Vec<_>) = words.unzip();
            let mut builder = AhoCorasick::builder();
            builder.ascii_case_insensitive(true).match_kind(MatchKind::LeftmostLongest);
            (builder.build(words).expect("a short list of words"), senses)
        });
        let (search, senses) = &*SEARCH;
        let labels = search.find_iter(text).filter_map(|found| {
            let (span, (meaning, usage)) = (found.range(), senses[found.pattern()]);
            let word = &text[span.clone()];
            let is_inside = word.starts_with(is_letter) && text[..span.start].ends_with(is_letter)
                || word.ends_with(is_letter) && text[span.end..].starts_with(is_letter);
            (!is_inside).then_some(Label { span, meaning, usage })
        });
        let mut labels: Vec<_> = labels.collect();
        // In "身份证编号" and "Account (USD):" the second word only qualifies the first.
        labels.dedup_by(|later, earlier| {
            let between = &text[earlier.span.end..later.span.start];
            let is_aside = between.len() < 12
                && between.ends_with('(')
                && text[later.span.end..].starts_with(')');
            matches!((earlier.meaning, later.meaning), (Meaning::Private(_), Meaning::Reference))
                && between.is_empty()
                || later.meaning == Meaning::Amount && is_aside
        });
        Labels(labels)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Label> {
        self.0.iter()
    }

    /// Each label, with the place by which its value must start.
    pub fn with_reach(&self, text: &str) -> impl Iterator<Item = (&Label, usize)> {
        let nexts = self.0.iter().skip(1).map(|next| next.span.start).chain([text.len()]);
        self.0.iter().zip(nexts).map(|(label, next)| {
            let after = text[label.span.end..next].char_indices();
            let beyond = after.filter(|&(_, c)| !is_spacer(c)).nth(REACH);
            (label, beyond.map_or(next, |(at, _)| label.span.end + at))
        })
    }

    /// What the value at `start` is said to be.
    pub fn announcing(&self, text: &str, start: usize) -> Option<Meaning> {
        let label = self.0[..self.0.partition_point(|label| label.span.end <= start)].last()?;
        let gap = &text[label.span.end..start];
        (gap.len() <= WIDEST_GAP && label.announces(gap)).then_some(label.meaning)
    }
}
