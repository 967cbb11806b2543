import { each, type Family } from "./family.ts";

/**
 * Philosophers and forks as tasks, which are searched for deadlock. With a host there is none. The philosophers
 * are an array that the main procedure numbers, or else each is declared with its number.
 */
export function adaPhilosophers(hasHost: boolean, isArray: boolean): Family {
  const ifHosted = (text: string) => (hasHost ? text : "");
  return {
    name: `ada-${isArray ? "array" : "singles"}${ifHosted("-host")}`,
    sizes: [50],
    extension: "adb",
    text: (n) => `
procedure Table is
   N : constant := ${n};
   subtype Seat is Integer range 1 .. N;
   task type Fork is entry Take; entry Drop; end Fork;
   Forks : array (Seat) of Fork;
   task type Guest${isArray ? " is entry Sit (Place : in Seat); end Guest" : " (Own : Seat)"};
   ${isArray ? "Guests : array (Seat) of Guest;" : each(n, (i) => `Guest_${i + 1} : Guest (${i + 1});`)}
   ${ifHosted(`task Host is entry Enter; entry Leave; end Host;
   task body Host is
      Seated : Integer range 0 .. N - 1 := 0;
   begin
      loop
         select when Seated < N - 1 => accept Enter; Seated := Seated + 1;
         or accept Leave; Seated := Seated - 1;
         end select;
      end loop;
   end Host;`)}
   procedure Think is begin delay 1.0; end Think;
   procedure Eat is begin delay 1.0; end Eat;
   task body Fork is begin loop accept Take; accept Drop; end loop; end Fork;
   task body Guest is
      ${isArray ? "Own : Seat;" : ""}
   begin
      ${isArray ? "accept Sit (Place : in Seat) do Own := Place; end Sit;" : ""}
      loop
         Think;
         ${ifHosted("Host.Enter;")}
         Forks (Own).Take; Forks (Own mod N + 1).Take;
         Eat;
         Forks (Own).Drop; Forks (Own mod N + 1).Drop;
         ${ifHosted("Host.Leave;")}
      end loop;
   end Guest;
begin
   ${isArray ? "for Place in Seat loop Guests (Place).Sit (Place); end loop;" : "null;"}
end Table;`,
  };
}
