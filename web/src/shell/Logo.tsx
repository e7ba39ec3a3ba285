import { absolute } from "../address";

export function Logo() {
  return <img className="logo" src={absolute("/favicon.svg")} alt="" />;
}
