export function Logo() {
  return <img className="logo" src="/favicon.svg" alt="" />;
}
