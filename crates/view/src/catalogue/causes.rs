//! The errors of the crates below. Each displays itself in English, and gets its Chinese here. That
//! leaves out what a library or the system says in English, and keeps what a server says.

use std::fmt::Display;

use proviso_context::{Refusal, ReplayError};
use proviso_endpoint::{Error as Fault, TlsFault};
use proviso_formats::{Limit, ReadError, ReadFault, limits};
use proviso_models::{chat, hub};
use proviso_search::ModelError;
use proviso_store::record::{Code, Words};

/// A match whose arms each give a code and the Chinese. An arm after `@` has its words elsewhere.
macro_rules! translate {
    ($cause:expr, $(@ $other:pat => $words:expr;)? $($arm:pat => $code:ident $zh:literal,)*) => {
        match $cause {
            $($other => return $words,)?
            $($arm => (Code::$code, format!($zh)),)*
        }
    };
}

fn beside(error: &impl Display, (code, zh): (Code, String)) -> (Code, Words) {
    (code, Words { en: error.to_string(), zh })
}

pub(super) fn reading(error: &ReadError) -> (Code, Words) {
    let error = &ReadError { file: proviso_store::shown(error.file.as_ref()), ..error.clone() };
    let (file, unpacked) = (limits::FILE_BYTES / limits::MB, limits::UNPACKED_BYTES / limits::MB);
    let (most_pages, megapixels) = (limits::PAGES, limits::IMAGE_PIXELS / 1_000_000);
    let (code, cause) = translate! { &error.cause,
        ReadFault::Missing => Missing "未找到。请确认它是否已被移动、改名或删除。",
        ReadFault::Inaccessible(_) => Unreadable "无法打开。请确认有读取权限，且未被其他程序占用。",
        ReadFault::Folder => Unreadable "是文件夹。请选择其中的文件。",
        ReadFault::Empty => Unreadable "是空文件（0 字节）。请重新保存或下载。",
        ReadFault::NoText => Unreadable "不含文字。请确认文件是否正确。",
        ReadFault::Unsupported => Unreadable "的格式不受支持。请另存为 PDF、DOCX、XLSX 或纯文本。",
        ReadFault::NotText => Unreadable "是二进制数据，或使用了未声明的编码。请另存为 UTF-8。",
        ReadFault::Broken(_) => Unreadable "已损坏，或与扩展名不符。请重新保存或下载。",
        ReadFault::TooLarge(Limit::FileSize) => Unreadable "超过了 {file} MB 的上限。请拆分为较小的文件。",
        ReadFault::TooLarge(Limit::Pages(pages)) => Unreadable "有 {pages} 页，上限为 {most_pages} 页。请拆分为较小的文件。",
        ReadFault::TooLarge(Limit::Unpacked) => Unreadable "解压后超过了 {unpacked} MB 的上限。请拆分为较小的文件。",
        ReadFault::TooLarge(Limit::Pixels) => Unreadable "中的图片超过了 {megapixels} 百万像素的上限。请缩小图片。",
        ReadFault::TooLarge(Limit::Memory) => Unreadable "读取时超出了内存上限。请拆分为较小的文件。",
        ReadFault::TooLarge(Limit::Structure(_)) => Unreadable "的结构过于复杂，超出了上限。请拆分为较小的文件。",
        ReadFault::PasswordNeeded => PasswordNeeded "已加密，请输入密码。",
        ReadFault::WrongPassword => WrongPassword "的密码不正确，请重试。",
        ReadFault::Encrypted => Unreadable "的加密方式无法打开。请另存一份不带密码的副本。",
        ReadFault::TimedOut => Unreadable "读取超时，可能已损坏。请打印为新的 PDF 后重试。",
        ReadFault::Crashed => Unreadable "使读取程序中止，可能已损坏。请打印为新的 PDF 后重试。",
        ReadFault::NoReader(_) => Unreadable "未能读取，因为读取程序无法启动。请重启 Proviso。",
        ReadFault::Cancelled => Cancelled "的读取已取消。",
    };
    beside(error, (code, format!("{} {cause}", error.file)))
}

pub(super) fn endpoint(error: &Fault) -> (Code, Words) {
    let chinese = translate! { error,
        @ Fault::BuiltIn(error) => chat_model(error);
        Fault::Address(_) => Address "服务地址无法使用。它须是以 http:// 或 https:// 开头的网址，且不含账号、密钥或参数。请在设置中更正。",
        Fault::Dns { origin } => Dns "找不到 {origin} 的主机名。请检查拼写和网络。",
        Fault::Refused { origin } => Refused "{origin} 拒绝了连接。请启动模型服务，或检查地址和端口。",
        Fault::Unreachable { origin, .. } => Unreachable "无法连接到 {origin}。请检查地址和网络。",
        Fault::Tls { origin, fault: TlsFault::Untrusted } => Tls "{origin} 的证书不是由本机信任的机构签发的。请将该机构加入系统证书。",
        Fault::Tls { origin, fault: TlsFault::Expired } => Tls "{origin} 的证书已过期或尚未生效。请检查本机时间，或更新证书。",
        Fault::Tls { origin, fault: TlsFault::WrongName } => Tls "{origin} 的证书属于其他主机名。请改用证书上的名称。",
        Fault::Tls { origin, fault: TlsFault::Invalid } => Tls "{origin} 的证书无效。请重新签发。",
        Fault::Tls { origin, fault: TlsFault::Handshake } => Tls "无法与 {origin} 建立安全连接。请确认它使用的是 https 而非 http。",
        Fault::Tls { origin, fault: TlsFault::NoRoots } => Tls "无法加载本机的受信任证书，因此连不上 {origin}。请重新安装系统证书。",
        Fault::Proxy { .. } => Proxy "代理未转发请求。请检查系统的代理设置。",
        Fault::Redirect { to } => Redirect "服务要求跳转到 {to}，密钥和文本不会随之发送。如信任该地址，请直接填写。",
        Fault::NoApi { url } => NoApi "{url} 没有模型接口。请检查地址和协议。",
        Fault::Key { said } => Key "API 密钥被拒绝（{said}）。请输入有效的密钥。",
        Fault::Keyring { .. } => Keyring "无法使用系统密钥环。请解锁后重试。",
        Fault::Model { said } => Model "服务上没有该模型（{said}）。请检查模型名称，并确认账户有权使用。",
        Fault::Quota { said } => Quota "额度已用完（{said}）。请充值，或改用其他服务。",
        Fault::RateLimited { said, .. } => RateLimited "请求过于频繁（{said}）。请稍后重试。",
        Fault::OverRate { limit } => OverRate "请求超过了账户每分钟 {limit} 个词元的限额。请降低预算，或提高账户限额。",
        Fault::Region { said } => Region "该服务不向你所在的国家或地区开放（{said}）。请改用其他服务或本机模型。",
        Fault::Memory { said } => Memory "服务器内存不足，无法运行该模型（{said}）。请改用较小的模型，或关闭其他程序。",
        Fault::Loading => Loading "模型仍在加载，请稍后重试。",
        Fault::Unavailable { said } => Unavailable "服务出错或过载（{said}）。请稍后重试。",
        Fault::Rejected { said } => Rejected "服务拒绝了该请求（{said}）。请检查模型和协议。",
        Fault::Overflow { .. } => Overflow "请求超出了模型的上下文窗口。请降低预算，或以更大的窗口加载模型。",
        Fault::Truncated { received } => Truncated "服务只读取了 {received} 个词元，回答不可信。请降低预算。",
        Fault::Cut => Cut "回答在传输中断开，请重试。",
        Fault::Stalled { seconds } => Stalled "模型 {seconds} 秒没有响应，请重试。",
        Fault::Empty => Empty "模型返回了空的回答。请重试；如再次出现，请降低预算。",
        Fault::OnlyReasoning => OnlyReasoning "模型只给出了思考过程而没有回答。请降低推理强度，或以更大的窗口加载模型。",
        Fault::Filtered => Filtered "回答被服务的内容过滤拦截。请换一种问法。",
    };
    beside(error, chinese)
}

pub(super) fn refusal(refusal: &Refusal) -> (Code, Words) {
    let pins = match refusal {
        Refusal::PinsDoNotFit { pins, .. } => pins.join("”、“"),
        Refusal::QuestionTooLong { .. } => String::new(),
    };
    let chinese = translate! { refusal,
        Refusal::QuestionTooLong { needed, budget } => QuestionTooLong
            "问题和指令需要 {needed} 个词元，而预算为 {budget}。请缩短问题或所选文字，或提高预算。",
        Refusal::PinsDoNotFit { needed, budget, .. } => PinsDoNotFit
            "连同固定内容需要 {needed} 个词元，而预算为 {budget}。请提高预算，或取消固定其中几项：“{pins}”。",
    };
    beside(refusal, chinese)
}

pub(super) fn models(error: &ModelError) -> (Code, Words) {
    let folder = match error {
        ModelError::Damaged { folder, .. } => folder.display().to_string(),
        _ => String::new(),
    };
    let chinese = translate! { error,
        ModelError::NotInstalled(_) => SearchModels "搜索模型尚未下载。请运行 `proviso models fetch`。",
        ModelError::Damaged { .. } => SearchModels "{folder}中的搜索模型已损坏。请运行 `proviso models fetch`。",
        ModelError::Memory => ModelMemory "内存不足，无法加载搜索模型。请关闭其他程序。",
        ModelError::Failed(_) => SearchModels "搜索模型运行失败。请重试。",
        ModelError::Cancelled => Cancelled "已取消。",
    };
    beside(error, chinese)
}

pub(super) fn fetching(error: &hub::Error) -> (Code, Words) {
    use hub::Error::*;
    let (needed, free) = match error {
        DiskFull { needed, free, .. } => (needed.div_ceil(1_000_000), free / 1_000_000),
        _ => (0, 0),
    };
    let chinese = translate! { error,
        Network { url, .. } => Download "无法下载 {url}。请检查网络，或用 `--from` 或 HF_ENDPOINT 指定镜像。",
        Refused { url, status } => Download "模型站点不提供 {url}（状态 {status}）。请改用其他模型，或用 `--from` 或 HF_ENDPOINT 指定镜像。",
        Throttled { url, status } => Download "模型站点持续繁忙，无法提供 {url}（状态 {status}）。稍后重新下载即可继续，也可用 `--from` 或 HF_ENDPOINT 指定镜像。",
        Damaged { url, .. } => Download "从 {url} 收到的不是模型。如网络要求登录，请先登录，或用 `--from` 或 HF_ENDPOINT 指定镜像。",
        DiskFull { .. } => DiskFull "磁盘空间不足：模型需要 {needed} MB，目前只有 {free} MB。请释放空间，或用 HF_HOME 指定其他文件夹。",
        Write { .. } => Storage "无法写入模型。请释放空间，或用 HF_HOME 指定其他文件夹。",
        Busy(model) => Download "{model} 正在下载中，请等待完成。",
        Cancelled => Cancelled "已停止。下次下载将从此处继续。",
    };
    beside(error, chinese)
}

pub(super) fn chat_model(error: &chat::Error) -> (Code, Words) {
    use chat::Error::*;
    let chinese = translate! { error,
        Unusable { file, cause } => ModelUnusable "{file} 中的模型无法使用（{cause}）。请重新下载内置模型，或选择其他模型文件。",
        Memory { needed_mb } => ModelMemory "内存不足，内置模型约需 {needed_mb} MB。请关闭其他程序，或连接模型服务。",
        Killed => ModelMemory "内置模型被系统终止，通常是因为内存不足。请关闭其他程序，或连接模型服务。",
        Crashed(_) => ModelCrashed "内置模型意外停止。请重试，或连接模型服务。",
        Processor => ModelUnusable "内置模型需要支持 AVX2 的处理器。请改为连接模型服务。",
        Overflow { window } => Overflow "请求超出了模型 {window} 个词元的上下文窗口。请降低预算。",
        Grammar => Internal "内置模型无法遵循指定的回答格式。",
    };
    beside(error, chinese)
}

pub(super) fn replay(error: &ReplayError) -> (Code, Words) {
    let chinese = translate! { error,
        ReplayError::Newer(_) => BadSnapshot "该快照由更新版本的 Proviso 导出。请升级 Proviso。",
        ReplayError::Differs => BadSnapshot "快照的条目与其消息不符，说明它被改动过。请重新导出。",
    };
    beside(error, chinese)
}
