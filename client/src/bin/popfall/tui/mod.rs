pub(crate) async fn run(_: &crate::login::Connection) -> anyhow::Result<()> {
    anyhow::bail!("x")
}
