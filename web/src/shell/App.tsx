import { useEffect, useLayoutEffect } from "react";
import { Redirect, Route, Switch, useLocation } from "wouter";
import { AccountScreen } from "../account/AccountScreen";
import { Join } from "../account/SigningIn";
import { here } from "../address";
import { LazyAdminScreen } from "../admin/entrances";
import { CallbackScreen } from "../auth/CallbackScreen";
import { destination, loginFor } from "../auth/destination";
import { LoginScreen } from "../auth/LoginScreen";
import { ResetScreen } from "../auth/ResetScreen";
import { followMe } from "../auth/signIn";
import { DevScreen } from "../dev/DevScreen";
import { RoomScreen } from "../game/RoomScreen";
import { useNewestClient } from "../install/useNewestClient";
import { KitScreen } from "../kit/KitScreen";
import { LeagueScreen } from "../league/LeagueScreen";
import { LeaguesScreen } from "../league/LeaguesScreen";
import { useCatalog } from "../link/queries";
import { LobbyScreen } from "../lobby/LobbyScreen";
import { followNotices } from "../lobby/notices";
import { PeopleScreen } from "../people/PeopleScreen";
import { usePushRenewal } from "../push/usePush";
import { LeaderboardScreen } from "../ratings/LeaderboardScreen";
import { ProfileScreen } from "../ratings/ProfileScreen";
import { useAppDispatch, useAppSelector } from "../store";
import { guardDoubleClicks, spendClick } from "../ui/doubleClick";
import { CrashBarrier, DeadEnd } from "./DeadEnd";
import { Messages } from "./Messages";
import { TopBar } from "./TopBar";

export function App() {
  const userId = useAppSelector((state) => state.session.credentials?.user.id);
  const [path] = useLocation();
  const theme = useAppSelector((state) => state.preferences.theme);
  useCatalog();
  useNewestClient();
  useLayoutEffect(() => document.documentElement.setAttribute("data-theme", theme), [theme]);
  useEffect(() => void scrollTo(0, 0), [path]);
  useEffect(() => guardDoubleClicks(), []);
  useEffect(() => spendClick(), [path]);

  function screen() {
    if (/^\/kit\/?$/.test(path)) return <KitScreen />;
    if (/^\/dev\/?$/.test(path)) return <DevScreen />;
    if (path === "/reset") return <ResetScreen />;
    if (path === "/login/callback") return <CallbackScreen />;
    if (path !== "/login") {
      return userId ? (
        <SignedIn key={userId} userId={userId} />
      ) : (
        <Redirect to={loginFor(here())} replace />
      );
    }
    return userId ? <Redirect to={destination(here())} replace /> : <LoginScreen />;
  }

  return (
    <>
      {screen()}
      <Messages />
    </>
  );
}

function SignedIn({ userId }: { userId: string }) {
  const dispatch = useAppDispatch();
  const [path] = useLocation();
  useEffect(() => dispatch(followNotices(userId)), [dispatch, userId]);
  useEffect(() => dispatch(followMe(userId)), [dispatch, userId]);
  usePushRenewal();
  return (
    <>
      <TopBar />
      <CrashBarrier key={path}>
        <Switch>
          <Route path="/" component={LobbyScreen} />
          <Route path="/game/:id">{({ id }) => <RoomScreen id={id} />}</Route>
          <Route path="/people" component={PeopleScreen} />
          <Route path="/leagues" component={LeaguesScreen} />
          <Route path="/league/:id">{({ id }) => <LeagueScreen id={id} />}</Route>
          <Route path="/leaderboard" component={LeaderboardScreen} />
          <Route path="/account" component={AccountScreen} />
          <Route path="/admin/*?" component={LazyAdminScreen} />
          <Route path="/join" component={Join} />
          <Route path="/user/:id">{({ id }) => <ProfileScreen id={id} />}</Route>
          <Route>
            <DeadEnd title="Page not found">There is nothing at this address.</DeadEnd>
          </Route>
        </Switch>
      </CrashBarrier>
    </>
  );
}
